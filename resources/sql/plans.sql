select * from {{plans}} p
