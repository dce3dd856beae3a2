// Writes the types of the package's exports, with those of the libraries behind them, into libs/sdk/types.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path/posix';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const outDir = 'libs/sdk/types';
const { options, fileNames } = ts.parseJsonConfigFileContent(
  {
    extends: './tsconfig.json',
    include: ['libs/sdk/src'],
    compilerOptions: {
      // Without Node's types, this also shows that the exports use only what a browser has.
      types: [],
      lib: ['es2023', 'webworker'],
      paths: { '@croupier/*': ['./libs/*/src/index.ts'] },
      rootDir: 'libs',
      outDir,
      noEmit: false,
      declaration: true,
      emitDeclarationOnly: true,
    },
  },
  ts.sys,
  process.cwd(),
);

const program = ts.createProgram(fileNames, options);
// Only the files that a declaration leads to: the games' own types stay private.
const wanted = new Set(fileNames);

rmSync(outDir, { recursive: true, force: true });
for (const source of wanted) {
  const sourceFile = program.getSourceFile(source);
  const emitted = program.emit(sourceFile, (file, text) => {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, followImports(source, text));
  });
  const diagnostics = [...program.getSemanticDiagnostics(sourceFile), ...emitted.diagnostics];
  if (diagnostics.length > 0) {
    console.error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));
    process.exit(1);
  }
}

/** The workspace's names mean nothing where the package is installed, so they become paths. */
function followImports(source, text) {
  return text.replace(
    /(from |import |import\()["'](?:@croupier\/([\w-]+)|(\.[^"']+))["']/g,
    (_all, lead, name, path) => {
      const target = name ? join(options.rootDir, name, 'src/index.js') : join(dirname(source), path);
      wanted.add(target.replace(/\.js$/, '.ts'));
      return `${lead}'${path ?? relative(dirname(source), target)}'`;
    },
  );
}
