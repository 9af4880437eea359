// `node server.js NAME` serves one integration on a free loopback port, prints its address, and ends with its input.
// Stripe posts to /webhook. The other paths are the test's, and take and give JSON.
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { startBetterAuth } from "./better-auth.js";
import { startStripeSync, startSupabaseSync } from "./sync-engines.js";

/** @type {Record<string, () => Promise<import("./site.js").Site>>} */
const starters = { "better-auth": startBetterAuth, "supabase-sync": startSupabaseSync, "stripe-sync": startStripeSync };
const site = await starters[process.argv[2]]();

/** @type {Record<string, (given: Record<string, string>) => Promise<unknown>>} */
const orders = {
    "/sign-up": (given) => site.signUp(given.email, given.customer),
    "/begin-checkout": (given) => site.beginCheckout(given.email),
    "/grants": (given) => site.grants(given.email),
    "/status": (given) => site.status(given.subscription),
};

const server = createServer(async (request, response) => {
    try {
        const body = await text(request);
        if (request.url === "/webhook") {
            response.statusCode = await site.webhook(body, request.headers["stripe-signature"]?.toString());
            response.end();
        } else {
            response.end(JSON.stringify({ result: await orders[request.url ?? ""](JSON.parse(body)) }));
        }
    } catch (error) {
        response.statusCode = 500;
        response.end(error instanceof Error ? error.stack : String(error));
    }
});
server.listen(0, "127.0.0.1", () => {
    const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
    console.log(`http://127.0.0.1:${port}`);
});
process.stdin.on("end", () => process.exit()).resume();
