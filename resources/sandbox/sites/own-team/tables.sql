-- Home-grown: the team pays, and its one subscription is a few columns of its row.
CREATE TABLE users (
    id serial PRIMARY KEY,
    name varchar(100),
    email varchar(255) NOT NULL UNIQUE,
    password_hash text NOT NULL,
    created_at timestamp NOT NULL DEFAULT now(),
    deleted_at timestamp
);

CREATE TABLE teams (
    id serial PRIMARY KEY,
    name varchar(100) NOT NULL,
    created_at timestamp NOT NULL DEFAULT now(),
    updated_at timestamp NOT NULL DEFAULT now(),
    stripe_customer_id text UNIQUE,
    stripe_subscription_id text UNIQUE,
    stripe_product_id text,
    plan_name varchar(50),
    subscription_status varchar(20)
);
-- So that a team's id is never mistaken for its owner's.
ALTER SEQUENCE teams_id_seq RESTART WITH 501;

CREATE TABLE team_members (
    id serial PRIMARY KEY,
    user_id integer NOT NULL REFERENCES users,
    team_id integer NOT NULL REFERENCES teams,
    role varchar(50) NOT NULL,
    joined_at timestamp NOT NULL DEFAULT now()
);
