import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

/** A new authority, and a server's certificate from it for 127.0.0.1 only. */
export function makeCertificates(scratch, name) {
  const [ca, caKey, certificate, key] = ['ca', 'ca-key', 'certificate', 'key'].map((part) =>
    scratch.path(`${name}-${part}.pem`),
  );
  const make = (...args) =>
    execFileSync('openssl', ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-days', '2', ...args], {
      stdio: 'pipe',
    });
  make('-subj', `/CN=${name} authority`, '-keyout', caKey, '-out', ca);
  const extensions = ['-addext', 'subjectAltName=IP:127.0.0.1', '-addext', 'basicConstraints=CA:FALSE'];
  make('-subj', `/CN=${name}`, '-CA', ca, '-CAkey', caKey, '-keyout', key, '-out', certificate, ...extensions);
  return { caFile: ca, keyAndCertificate: readFileSync(key, 'utf8') + readFileSync(certificate, 'utf8') };
}
