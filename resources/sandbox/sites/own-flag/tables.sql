-- Home-grown: a flag on the user, among others that have nothing to do with paying.
CREATE TABLE users (
    id serial PRIMARY KEY,
    email text NOT NULL UNIQUE,
    password_hash text NOT NULL,
    email_verified boolean NOT NULL DEFAULT true,
    is_admin boolean NOT NULL DEFAULT false,
    is_pro boolean NOT NULL DEFAULT false,
    stripe_customer_id text,
    created_at timestamptz NOT NULL DEFAULT now()
);
