import { stripe } from "@better-auth/stripe";
import { betterAuth } from "better-auth";
import { getMigrations } from "better-auth/db/migration";
import pg from "pg";
import Stripe from "stripe";
import { databaseUrl, simulator, stripeKey, webhookSecret } from "./site.js";

const origin = "http://127.0.0.1";

/** @returns {Promise<import("./site.js").Site>} */
export async function startBetterAuth() {
    const pool = new pg.Pool({ connectionString: databaseUrl });
    const plans = ["digital", "annual", "premium"].map((name) => ({ name, priceId: `price_${name}` }));
    const options = {
        baseURL: origin,
        secret: "a secret for the interoperability test alone",
        database: pool,
        telemetry: { enabled: false },
        logger: { disabled: true },
        // Real hashing would take most of the test's time.
        emailAndPassword: { enabled: true, password: { hash: async () => "hash", verify: async () => false } },
        plugins: [
            stripe({
                stripeClient: new Stripe(stripeKey, { ...simulator, telemetry: false }),
                stripeWebhookSecret: webhookSecret,
                subscription: { enabled: true, plans },
            }),
        ],
    };
    await (await getMigrations(options)).runMigrations();
    const auth = betterAuth(options);
    const { adapter } = await auth.$context;

    /** @type {Map<string, {id: string, customer: string, cookie: string}>} */
    const users = new Map();
    /** @param {string} email */
    const userOf = (email) => {
        const user = users.get(email);
        if (!user) {
            throw new Error(`${email} has not signed up`);
        }
        return user;
    };

    return {
        async webhook(body, signature) {
            /** @type {Record<string, string>} */
            const headers = signature ? { "stripe-signature": signature } : {};
            const request = new Request(`${origin}/api/auth/stripe/webhook`, { method: "POST", headers, body });
            return (await auth.handler(request)).status;
        },

        async signUp(email, customer) {
            const body = { email, name: "Reader", password: "a long password" };
            const { headers, response } = await auth.api.signUpEmail({ body, returnHeaders: true });
            const { id } = response.user;
            await adapter.update({
                model: "user",
                where: [{ field: "id", value: id }],
                update: { stripeCustomerId: customer },
            });
            users.set(email, { id, customer, cookie: headers.get("set-cookie")?.split(";")[0] ?? "" });
        },

        // The row that /subscription/upgrade makes before it asks Stripe for a Checkout, which the simulator lacks.
        async beginCheckout(email) {
            const { id, customer } = userOf(email);
            const data = {
                plan: "digital",
                stripeCustomerId: customer,
                status: "incomplete",
                referenceId: id,
                seats: 1,
            };
            /** @type {{id: string}} */
            const row = await adapter.create({ model: "subscription", data });
            return { subscriptionId: row.id, referenceId: id, userId: id };
        },

        async grants(email) {
            const headers = { cookie: userOf(email).cookie };
            const reply = await auth.handler(new Request(`${origin}/api/auth/subscription/list`, { headers }));
            const rows = await reply.json();
            if (!Array.isArray(rows)) {
                throw new Error(`/subscription/list answered ${JSON.stringify(rows)}`);
            }
            return rows.length > 0;
        },

        async status(subscription) {
            const sql = 'select status from subscription where "stripeSubscriptionId" = $1';
            return (await pool.query(sql, [subscription])).rows[0]?.status;
        },
    };
}
