// Builds the app that the gateway serves, and the verifier as one file that needs no server.
import { build } from 'esbuild';
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { gzipSync } from 'node:zlib';

/** `z` is one object, so without this every page would load zod's messages in dozens of languages, and use none. */
const withoutZodLocales = {
  name: 'without-zod-locales',
  setup: (bundler) =>
    bundler.onLoad({ filter: /[\\/]zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    })),
};

const common = {
  plugins: [withoutZodLocales],
  bundle: true,
  minify: true,
  format: 'esm',
  target: ['chrome111', 'firefox115', 'safari16.4'],
  outdir: 'dist/assets',
  write: false,
  // Before any schema is made, or zod tries `new Function`, which the content security policy reports.
  banner: { js: 'globalThis.__zod_globalConfig??={jitless:true};' },
};

const sha256 = (text, encoding) => createHash('sha256').update(text).digest(encoding);

function write(path, content) {
  writeFileSync(`dist/${path}`, content);
  writeFileSync(`dist/${path}.gz`, gzipSync(content));
}

/** `root` leads from the page's own path to the gateway's. */
function page(title, head, root = './') {
  return `<!doctype html>
<html lang="en" data-root="${root}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="dark">
<title>${title}</title>
${head.join('\n')}
</head>
<body><div id="app"></div><noscript>${title} needs JavaScript.</noscript></body>
</html>
`;
}

/** Each page is bundled by itself, so that what the two share is not cut into more, smaller files for the lobby. */
async function buildApp(icon, entry, file, root) {
  const { outputFiles } = await build({
    ...common,
    entryPoints: [`src/${entry}.tsx`],
    entryNames: '[name]-[hash]',
    splitting: true,
  });
  const files = outputFiles.map(({ path, text }) => ({ path: `assets/${basename(path)}`, text }));
  const main = (extension) =>
    files.find(({ path }) => new RegExp(`^assets/${entry}-\\w{8}\\.`).test(path) && path.endsWith(extension));
  const iconFile = { path: `assets/icon-${sha256(icon, 'hex').slice(0, 8)}.svg`, text: icon };
  // The entry's style sheet holds those of all the chunks.
  const scripts = files.filter(({ path }) => path.endsWith('.js'));
  for (const { path, text } of [...scripts, main('.css'), iconFile]) write(path, text);
  const head = [
    `<link rel="icon" href="${root}${iconFile.path}">`,
    `<link rel="stylesheet" href="${root}${main('.css').path}">`,
    `<script type="module" src="${root}${main('.js').path}"></script>`,
  ];
  write(file, page('Croupier', head, root));
}

async function buildVerifier(icon) {
  const { outputFiles } = await build({ ...common, entryPoints: ['src/offline.tsx'] });
  const [script, style] = ['.js', '.css'].map((end) => outputFiles.find(({ path }) => path.endsWith(end)).text);
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${sha256(script, 'base64')}'`,
    `style-src 'sha256-${sha256(style, 'base64')}'`,
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ];
  const head = [
    `<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">`,
    `<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(icon)}">`,
    `<style>${style}</style>`,
    `<script type="module">${script}</script>`,
  ];
  write('verifier.html', page('Croupier verifier', head));
}

rmSync('dist', { recursive: true, force: true });
mkdirSync('dist/assets', { recursive: true });
const icon = readFileSync('src/art/icon.svg', 'utf8');
await Promise.all([
  buildApp(icon, 'main', 'index.html', './'),
  buildApp(icon, 'launch', 'launch.html', '../'),
  buildVerifier(icon),
]);
