import { createHmac, type KeyObject, sign } from "node:crypto";

export const now = () => Math.floor(Date.now() / 1000);
export const EXPECTED = { issuer: "https://id.test", audience: "agents" };

export function token(signer: string | KeyObject, claims: object = {}, header: object = {}): string {
  const alg = typeof signer === "string" ? "HS256" : signer.asymmetricKeyType === "rsa" ? "RS256" : "ES256";
  const body = { sub: "ann", iss: EXPECTED.issuer, aud: EXPECTED.audience, exp: now() + 3600, ...claims };
  const signed = [{ alg, ...header }, body]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .join(".");
  const signature =
    typeof signer === "string"
      ? createHmac("sha256", signer).update(signed).digest()
      : sign("sha256", Buffer.from(signed), { key: signer, dsaEncoding: "ieee-p1363" });
  return `${signed}.${signature.toString("base64url")}`;
}
