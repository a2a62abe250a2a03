// Run by Node, beside Pyodide's files. In each zip archive that is named, it replaces Python source by bytecode.

import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
const compileAll = pyodide.runPython(`
import io, marshal, warnings, zipfile
from importlib.util import MAGIC_NUMBER

warnings.simplefilter("ignore")
READ_THEIR_DOCSTRINGS = ("pmgames", "pyodide", "_pyodide")

def compile_all(data):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data.to_bytes())) as old, zipfile.ZipFile(out, "w") as new:
        for name in old.namelist():
            data = old.read(name)
            if name.endswith(".py"):
                code = compile(data, name, "exec", optimize=0 if name.startswith(READ_THEIR_DOCSTRINGS) else 2)
                name, data = name + "c", MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8) + marshal.dumps(code)
            new.writestr(name, data)
    return out.getvalue()

compile_all
`);
try {
  for (const file of process.argv.slice(2)) writeFileSync(file, compileAll(new Uint8Array(readFileSync(file))).toJs());
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
