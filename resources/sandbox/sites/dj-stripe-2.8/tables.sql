-- Over dj-stripe's: 2.8 keeps fields in columns, and no whole objects.
ALTER TABLE djstripe_customer DROP stripe_data;
ALTER TABLE djstripe_product DROP stripe_data;
ALTER TABLE djstripe_price DROP stripe_data;
ALTER TABLE djstripe_plan DROP stripe_data;
ALTER TABLE djstripe_subscriptionitem DROP stripe_data;
ALTER TABLE djstripe_event DROP stripe_data;
ALTER TABLE djstripe_subscription DROP stripe_data,
    ADD cancel_at timestamptz,
    ADD cancel_at_period_end boolean NOT NULL,
    ADD canceled_at timestamptz,
    ADD current_period_end timestamptz NOT NULL,
    ADD current_period_start timestamptz NOT NULL,
    ADD ended_at timestamptz,
    ADD pause_collection jsonb,
    ADD plan_id bigint REFERENCES djstripe_plan,
    ADD quantity integer,
    ADD status varchar(18) NOT NULL,
    ADD trial_end timestamptz,
    ADD trial_start timestamptz;
