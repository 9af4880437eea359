-- Each statement is tried on a few of the site's rows and rolled back. One that its access rule refutes is left out.
select readerdesk.try_statements();
