-- Over Cashier's: the log of spatie/laravel-stripe-webhooks.
CREATE TABLE webhook_calls (
    id bigserial PRIMARY KEY,
    name varchar(255) NOT NULL,
    url varchar(512) NOT NULL,
    headers json,
    payload json,
    exception text,
    created_at timestamp(0),
    updated_at timestamp(0)
);
