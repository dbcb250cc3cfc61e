// Does what the Python Editor does on Open and on Save, with that editor's own library.
const fs = require("fs");
const path = require("path");
const { MicropythonFsHex, microbitBoardId } = require("@microbit/microbit-fs");

const at = (name) => path.join(process.argv[2], name);
const read = (name) => fs.readFileSync(at(name), "utf8");

const project = new MicropythonFsHex([
  { hex: read("v1.hex"), boardId: microbitBoardId.V1 },
  { hex: read("v2.hex"), boardId: microbitBoardId.V2 },
]);
project.setStorageSize(20 * 1024);
const names = project.importFilesFromHex(read("ours.hex"), { overwrite: true, formatFirst: true });
const files = names.map((name) => [name, [...project.readBytes(name)]]);
console.log(JSON.stringify(Object.fromEntries(files)));

for (const [name, text] of Object.entries(JSON.parse(read("edits.json")))) project.write(name, text);
fs.writeFileSync(at("theirs.hex"), project.getUniversalHex());
