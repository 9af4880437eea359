{{owner_key}} as owner_key,
{{subscription_key}} as subscription_key,
{{reader_key}} as reader_key,
{{object_key}} as object_key
