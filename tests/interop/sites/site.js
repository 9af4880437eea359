/**
 * One integration's real code, as the server runs it.
 *
 * @typedef {object} Site
 * @property {(body: string, signature: string | undefined) => Promise<number>} webhook Gives the HTTP status.
 * @property {(email: string, customer: string) => Promise<void>} signUp
 * @property {(email: string) => Promise<Record<string, string>>} beginCheckout Gives the subscription's metadata.
 * @property {(email: string) => Promise<boolean>} grants
 * @property {(subscription: string) => Promise<string | undefined>} status What its tables hold.
 */

/**
 * @param {string} name
 * @returns {string}
 */
function required(name) {
    const value = process.env[name];
    if (!value) {
        throw new Error(`${name} is not set. Run ./dev interop.`);
    }
    return value;
}

export const databaseUrl = required("DATABASE_URL");
export const stripeKey = required("SIMULATOR_KEY");
export const webhookSecret = required("SIMULATOR_SECRET");
export const accountId = required("SIMULATOR_ACCOUNT");

/** Where a Stripe client finds the simulator. */
export const simulator = /** @type {const} */ ({
    host: "127.0.0.1",
    port: required("SIMULATOR_PORT"),
    protocol: "http",
});
