// node compile.cjs OUT.hex, with a project's files as JSON on stdin: builds it as MakeCode's editor does.
const fs = require("node:fs");
const vm = require("node:vm");
const lzma = require("lzma");

const read = (file) => fs.readFileSync(require.resolve(file), "utf8");
const target = JSON.parse(read("pxt-microbit/built/target.json"));

// The compiler is a set of browser scripts that share global variables.
globalThis.pxtTargetBundle = target;
for (const file of ["web/typescript.js", "pxtlib.js", "pxtcompiler.js", "pxtpy.js"]) {
  vm.runInThisContext(read(`pxt-core/built/${file}`), { filename: file, displayErrors: false });
}
const { pxt, ts } = globalThis;
pxt.setupSimpleCompile();
pxt.lzmaCompressAsync = async (text) => new Uint8Array(lzma.compress(text, 7));

// The editor asks a server for the C++ run-time. The package has the usual ones ready-built.
pxt.SimpleHost.prototype.getHexInfoAsync = async ({ sha }) => ({
  hex: read(`pxt-microbit/built/hexcache/${sha}.hex`).split(/\r?\n/),
});

function succeeded(result) {
  if (!result.success) throw new Error(result.diagnostics.map(ts.pxtc.getDiagnosticString).join(""));
  return result;
}

async function build(files) {
  if ("main.py" in files) {
    const options = await pxt.simpleGetCompileOptionsAsync(files, { native: false });
    files["main.ts"] = succeeded(pxt.py.py2ts(options)).outfiles["main.ts"];
  }
  const options = await pxt.simpleGetCompileOptionsAsync(files, { native: true });
  return succeeded(ts.pxtc.compile(options)).outfiles["binary.hex"];
}

build(JSON.parse(fs.readFileSync(0, "utf8"))).then(
  (hex) => {
    fs.writeFileSync(process.argv[2], hex);
    process.exit(0); // The compiler leaves timers running.
  },
  (error) => {
    console.error(error.message);
    process.exit(1);
  },
);
