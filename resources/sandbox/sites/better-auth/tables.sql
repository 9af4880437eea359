-- better-auth 1.7 with its Stripe plugin and no organizations. `subscription` has no index but its key.
CREATE TABLE "user" (
    id text PRIMARY KEY,
    name text NOT NULL,
    email text NOT NULL UNIQUE,
    "emailVerified" boolean NOT NULL,
    image text,
    "createdAt" timestamptz NOT NULL DEFAULT now(),
    "updatedAt" timestamptz NOT NULL DEFAULT now(),
    "stripeCustomerId" text
);

CREATE TABLE session (
    id text PRIMARY KEY,
    "expiresAt" timestamptz NOT NULL,
    token text NOT NULL UNIQUE,
    "userId" text NOT NULL REFERENCES "user" ON DELETE CASCADE
);

CREATE TABLE account (
    id text PRIMARY KEY,
    "providerId" text NOT NULL,
    "userId" text NOT NULL REFERENCES "user" ON DELETE CASCADE,
    "accessToken" text,
    "refreshToken" text,
    password text
);

CREATE TABLE subscription (
    id text PRIMARY KEY,
    plan text NOT NULL,
    "referenceId" text NOT NULL,
    "stripeCustomerId" text,
    "stripeSubscriptionId" text,
    status text NOT NULL,
    "periodStart" timestamptz,
    "periodEnd" timestamptz,
    "trialStart" timestamptz,
    "trialEnd" timestamptz,
    "cancelAtPeriodEnd" boolean,
    "cancelAt" timestamptz,
    "canceledAt" timestamptz,
    "endedAt" timestamptz,
    seats integer,
    "billingInterval" text,
    "stripeScheduleId" text
);
