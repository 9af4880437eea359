left(lower(btrim(email)), 255)
