import { BrandId, type BrandSettings } from '@croupier/contracts';
import { log } from '@croupier/telemetry';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { House } from '../house/house.service.js';

/** This code runs bundled in apps/cli/dist, in a checkout, an installed package and the image alike. */
const BUILT = fileURLToPath(new URL('../../web/dist/', import.meta.url));

/** Nothing inline and nothing foreign. With no Trusted Types policy allowed, no text can be parsed as markup. */
function policyOf({ origins = [], theme }: Partial<Pick<BrandSettings, 'origins' | 'theme'>> = {}): string {
  // Only the logo's scheme and host, since its path may hold a character that ends a directive.
  const logoSource = /^(data:|https?:\/\/[^/]+)/.exec(theme?.logo ?? '')?.[0];
  return [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    logoSource ? `img-src 'self' ${logoSource}` : "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    `frame-ancestors ${origins.join(' ') || "'none'"}`,
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
  ].join('; ');
}

const HEADERS = {
  'content-security-policy': policyOf(),
  'cross-origin-opener-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
};

/** The app routes by the URL's fragment, so it takes just four paths from the API. */
export async function serveWebApp(fastify: FastifyInstance, house: House): Promise<void> {
  if (!existsSync(BUILT)) return log.warn('the web app is not built, so only the API is served');
  await fastify.register(async (web) => {
    web.addHook('onRequest', (_request, reply, done) => {
      void reply.headers(HEADERS);
      done();
    });
    // An asset's name holds the hash of its content.
    await web.register(fastifyStatic, {
      root: `${BUILT}assets`,
      prefix: '/assets/',
      index: false,
      preCompressed: true,
      immutable: true,
      maxAge: '1y',
    });
    const fresh = { immutable: false, maxAge: 0 };
    web.get('/', (_request, reply) => reply.sendFile('index.html', BUILT, fresh));
    web.get<{ Params: { brand: string } }>('/play/:brand', async (request, reply) => {
      const { data: id } = BrandId.safeParse(request.params.brand);
      const brand = id && (await house.find(id));
      if (!brand) return reply.callNotFound();
      // A stored copy would keep the policy from before the brand's origins changed.
      return reply
        .headers({ 'content-security-policy': policyOf(brand), 'cache-control': 'no-store' })
        .sendFile('launch.html', BUILT, { cacheControl: false, etag: false, lastModified: false });
    });
    // It is to be saved and opened from disk, under the policy that it carries.
    web.get('/verifier.html', (_request, reply) =>
      reply
        .header('content-disposition', 'attachment; filename="croupier-verifier.html"')
        .sendFile('verifier.html', BUILT, fresh),
    );
  });
}
