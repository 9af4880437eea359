import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import * as stripeEngine from "@stripe/sync-engine";
import pg from "pg";
import { accountId, databaseUrl, simulator, stripeKey, webhookSecret } from "./site.js";

const settings = { stripeSecretKey: stripeKey, stripeWebhookSecret: webhookSecret };

/**
 * Neither engine takes an API address, so this changes its Stripe client's before the first call.
 *
 * @param {object} client
 */
function pointAtSimulator(client) {
    const fields = /** @type {{_setApiField(name: string, value: string): void, _enableTelemetry: boolean}} */ (client);
    for (const [name, value] of Object.entries(simulator)) {
        fields._setApiField(name, value);
    }
    fields._enableTelemetry = false;
}

/**
 * An engine has no users and no access rule. This app lets in a customer who is active or trialing.
 *
 * @param {(body: string, signature: string | undefined) => Promise<unknown>} processWebhook
 * @param {(id: string) => Promise<unknown>} syncSingleEntity
 * @returns {import("./site.js").Site}
 */
function appOn(processWebhook, syncSingleEntity) {
    const pool = new pg.Pool({ connectionString: databaseUrl });
    return {
        // As the engines' own servers answer.
        webhook: (body, signature) =>
            processWebhook(body, signature).then(
                () => 200,
                () => 400,
            ),

        async signUp(_email, customer) {
            await syncSingleEntity(customer);
        },

        beginCheckout: async () => ({}),

        async grants(email) {
            const sql = `select from stripe.subscriptions s join stripe.customers c on c.id = s.customer
                          where c.email = $1 and s.status in ('active', 'trialing')`;
            return (await pool.query(sql, [email])).rows.length > 0;
        },

        async status(subscription) {
            const sql = "select status from stripe.subscriptions where id = $1";
            return (await pool.query(sql, [subscription])).rows[0]?.status;
        },
    };
}

/** @returns {Promise<import("./site.js").Site>} */
export async function startSupabaseSync() {
    // Its ES module's migrations fail in silence, and make no tables.
    /** @type {typeof import("@supabase/stripe-sync-engine")} */
    const engine = createRequire(import.meta.url)("@supabase/stripe-sync-engine");
    await engine.runMigrations({ databaseUrl, schema: "stripe" });
    const sync = new engine.StripeSync({ ...settings, poolConfig: { connectionString: databaseUrl } });
    pointAtSimulator(sync.stripe);
    return appOn(
        (body, signature) => sync.processWebhook(body, signature),
        (id) => sync.syncSingleEntity(id),
    );
}

/** @returns {Promise<import("./site.js").Site>} */
export async function startStripeSync() {
    // It warns on the console of every event that it drops.
    console.warn = () => {};
    // Without this file it downloads Stripe's, and without the account's id it calls Stripe.
    const openApiSpecPath = fileURLToPath(new URL("openapi.json", import.meta.url));
    await stripeEngine.runMigrations({ databaseUrl, openApiSpecPath });
    const sync = await stripeEngine.StripeSync.create({
        ...settings,
        stripeAccountId: accountId,
        logger: { info() {}, warn() {}, error: console.error },
        poolConfig: { connectionString: databaseUrl },
    });
    pointAtSimulator(sync.stripe);
    return appOn(
        (body, signature) => sync.webhook.processWebhook(body, signature),
        (id) => sync.syncSingleEntity(id),
    );
}
