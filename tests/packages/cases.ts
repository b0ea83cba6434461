/** A hook's imports, the body of an async function that has the stub's address as `api`, and what it must return. */
export type Case = [imports: string, body: string, expected: unknown];

const CHAT = `model: "m", messages: [{ role: "user", content: "Tea?" }]`;
const MAIL = `from: "shop@example.com", to: "ana@example.com", subject: "Tea", text: "Ready"`;
const [sentSubject, SUBJECT] = [(sent: string) => `return JSON.parse(${sent}).subject;`, "Tea"];

/** By the package's name. The stub echoes a request as `{ path, body }`, except below `/openai` and `/anthropic`. */
export const CASES: Record<string, Case> = {
  openai: [
    `import OpenAI, { toFile } from "openai";`,
    `const client = new OpenAI({ apiKey: "k", baseURL: api + "/openai" }), pieces = [];
     for await (const { choices } of await client.chat.completions.create({ ${CHAT}, stream: true })) pieces.push(choices[0]?.delta.content);
     const file = await toFile(Buffer.from("one line"), "menu.txt");
     const { body } = await client.withOptions({ baseURL: api }).files.create({ purpose: "batch", file });
     return [pieces.filter(Boolean), body.includes("one line")];`,
    [["Green ", "茶"], true],
  ],
  "@anthropic-ai/sdk": [
    `import Anthropic from "@anthropic-ai/sdk";`,
    `return new Anthropic({ apiKey: "k", baseURL: api + "/anthropic" }).messages.stream({ ${CHAT}, max_tokens: 9 }).finalText();`,
    "Black tea",
  ],
  ai: [
    `import { streamText } from "ai"; import { createOpenAICompatible } from "@ai-sdk/openai-compatible";`,
    `return streamText({ ${CHAT}, model: createOpenAICompatible({ name: "stub", baseURL: api + "/openai" })("m") }).text;`,
    "Green 茶",
  ],
  stripe: [
    `import Stripe from "stripe";`,
    `const { hostname: host, port } = new URL(api), stripe = new Stripe("sk_test", { host, port, protocol: "http" });
     const [payload, secret] = ['{"id":"evt_7"}', "whsec_7"];
     const header = await stripe.webhooks.generateTestHeaderStringAsync({ payload, secret });
     return [(await stripe.refunds.create({ amount: 350 })).body, (await stripe.webhooks.constructEventAsync(payload, header, secret)).id];`,
    ["amount=350", "evt_7"],
  ],
  "@slack/web-api": [
    `import { WebClient } from "@slack/web-api";`,
    `return (await new WebClient("xoxb", { slackApiUrl: api + "/" }).chat.postMessage({ channel: "C7", text: "a b" })).body;`,
    "channel=C7&text=a%20b",
  ],
  twilio: [
    `import twilio from "twilio";`,
    `const client = twilio("AC7", "token");
     client.api.baseUrl = api;
     return (await client.messages.create({ to: "+15550100", from: "+15550101", body: "Ready" })).body;`,
    "To=%2B15550100&From=%2B15550101&Body=Ready",
  ],
  resend: [
    `import { Resend } from "resend";`,
    sentSubject(`(await new Resend("re_7", { baseUrl: api }).emails.send({ ${MAIL} })).data.body`),
    SUBJECT,
  ],
  "@sendgrid/mail": [
    `import mail from "@sendgrid/mail";`,
    `mail.setApiKey("SG.7"); mail.client.setDefaultRequest("baseUrl", api);
     ${sentSubject(`(await mail.send({ ${MAIL} }))[0].body.body`)}`,
    SUBJECT,
  ],
  "@supabase/supabase-js": [
    `import { createClient } from "@supabase/supabase-js";`,
    `return (await createClient(api, "k").from("teas").select("name").eq("id", 7)).data.path;`,
    "/rest/v1/teas?select=name&id=eq.7",
  ],
  "@aws-sdk/client-s3": [
    `import { PutObjectCommand, S3Client } from "@aws-sdk/client-s3";`,
    `const s3 = new S3Client({ region: "eu-west-1", endpoint: api, credentials: { accessKeyId: "a", secretAccessKey: "b" } });
     return (await s3.send(new PutObjectCommand({ Bucket: "shop", Key: "menu", Body: "tea" }))).$metadata.httpStatusCode;`,
    200,
  ],
  axios: [`import axios from "axios";`, `return (await axios.put(api, { cups: 2 })).data.body;`, '{"cups":2}'],
  "node-fetch": [
    `import get from "node-fetch";`,
    `return (await (await get(api, { method: "POST", body: "tea" })).json()).body;`,
    "tea",
  ],
  jose: [
    `import { generateKeyPair, jwtVerify, SignJWT } from "jose";`,
    `const { privateKey, publicKey } = await generateKeyPair("ES256");
     return (await jwtVerify(await new SignJWT({ cups: 2 }).setProtectedHeader({ alg: "ES256" }).sign(privateKey), publicKey)).payload;`,
    { cups: 2 },
  ],
  jsonwebtoken: [
    `import jwt from "jsonwebtoken";`,
    `return jwt.verify(jwt.sign({ cups: 2 }, "secret", { noTimestamp: true }), "secret");`,
    { cups: 2 },
  ],
  uuid: [`import { v7, validate } from "uuid";`, "return validate(v7());", true],
  luxon: [
    `import { DateTime } from "luxon";`,
    `return DateTime.fromISO("2025-03-30T00:30Z").plus({ hours: 1 }).setZone("Europe/Berlin").setLocale("de").toFormat("cccc, HH:mm ZZ");`,
    "Sonntag, 03:30 +02:00",
  ],
  dayjs: [
    `import dayjs from "dayjs"; import utc from "dayjs/plugin/utc"; import timezone from "dayjs/plugin/timezone";`,
    `dayjs.extend(utc); dayjs.extend(timezone); return dayjs(0).tz("Asia/Tokyo").format("HH:mm Z");`,
    "09:00 +09:00",
  ],
  "date-fns": [
    `import { formatDistance } from "date-fns";`,
    "return formatDistance(new Date(2025, 0, 1), new Date(2025, 0, 4));",
    "3 days",
  ],
  "decimal.js": [`import Decimal from "decimal.js";`, `return new Decimal("1.1").times(3).toString();`, "3.3"],
  "libphonenumber-js": [
    `import parse from "libphonenumber-js";`,
    `return parse("020 7946 0000", "GB").number;`,
    "+442079460000",
  ],
  lodash: [`import _ from "lodash";`, "return _.chunk([1, 2, 3], 2);", [[1, 2], [3]]],
  ajv: [`import Ajv from "ajv";`, `return [1, "1"].map(new Ajv().compile({ type: "integer" }));`, [true, false]],
  yaml: [`import { parse } from "yaml";`, `return parse("teas: [green]");`, { teas: ["green"] }],
  "csv-parse": [
    `import { parse } from "csv-parse";`,
    `return Array.fromAsync(parse('tea,"é, ü"'));`,
    [["tea", "é, ü"]],
  ],
  cheerio: [`import { load } from "cheerio";`, `return load("<p>Tea &amp; <b>cake")("p").text();`, "Tea & cake"],
  marked: [`import { marked } from "marked";`, `return marked.parseInline("*tea*");`, "<em>tea</em>"],
  handlebars: [`import Handlebars from "handlebars";`, `return Handlebars.compile("{{a}}")({ a: "<" });`, "&lt;"],
  "pdf-lib": [
    `import { PDFDocument } from "pdf-lib";`,
    `const invoice = await PDFDocument.create();
     invoice.addPage().drawText("Tea");
     return (await PDFDocument.load(await invoice.save())).getPageCount();`,
    1,
  ],
};
