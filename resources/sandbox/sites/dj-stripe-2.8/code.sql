CREATE OR REPLACE FUNCTION sandbox.tidy_items(subscription jsonb) RETURNS void LANGUAGE sql AS $$
    DELETE FROM djstripe_subscriptionitem
     WHERE subscription_id = subscription ->> 'id' AND NOT jsonb_path_query_array(subscription, '$.items.data[*].id') ? id
$$;

CREATE OR REPLACE FUNCTION sandbox.grants(reader text) RETURNS boolean LANGUAGE sql AS $$
    SELECT EXISTS (SELECT FROM djstripe_customer c JOIN djstripe_subscription s ON s.customer_id = c.id
                    WHERE c.subscriber_id = reader::int AND s.status IN ('trialing', 'active')
                      AND greatest(s.current_period_end, s.trial_end) > now())
$$;

CREATE OR REPLACE FUNCTION sandbox.stored(wanted text) RETURNS SETOF sandbox.stored_row LANGUAGE sql AS $$
    SELECT s.djstripe_id::text, s.status, p.id, s.current_period_start, s.current_period_end, s.canceled_at,
           s.djstripe_updated, s.cancel_at_period_end
      FROM djstripe_subscription s LEFT JOIN djstripe_plan p ON p.djstripe_id = s.plan_id WHERE s.id = wanted
$$;
