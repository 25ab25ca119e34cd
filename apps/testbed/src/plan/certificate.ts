import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";

export interface Certificate {
  key: Buffer;
  cert: Buffer;
  /** The file to give as `NODE_EXTRA_CA_CERTS`. */
  path: string;
}

const NAMES = ["anthropic.com", "claude.com", "claude.ai"].flatMap((domain) => [`DNS:${domain}`, `DNS:*.${domain}`]);

/** Makes a self-signed certificate for the hosts that the CLI talks to. Only its own sandbox trusts it. */
export async function makeCertificate(folder: string): Promise<Certificate> {
  const [keyPath, path] = [join(folder, "proxy-key.pem"), join(folder, "proxy-certificate.pem")];
  await promisify(execFile)("openssl", [
    ...["req", "-x509", "-nodes", "-days", "2", "-subj", "/CN=pi-claude testbed"],
    ...["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-pkeyopt", "ec_param_enc:named_curve"],
    ...["-addext", `subjectAltName=${NAMES.join(",")}`, "-keyout", keyPath, "-out", path],
  ]);
  return { key: await readFile(keyPath), cert: await readFile(path), path };
}
