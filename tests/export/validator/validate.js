// Prints the Khronos validator's errors and warnings for each file, and fails if there are any.
/* eslint-env node */
const {readFileSync} = require('fs');
const {validateBytes} = require('gltf-validator');

const WARNING = 1;

async function main(paths) {
  for (const path of paths) {
    const {issues} = await validateBytes(new Uint8Array(readFileSync(path)));
    console.log(`${path}: ${issues.numErrors} errors, ${issues.numWarnings} warnings`);
    for (const issue of issues.messages.filter(({severity}) => severity <= WARNING)) {
      console.log(`  ${issue.code} at ${issue.pointer}: ${issue.message}`);
      process.exitCode = 1;
    }
  }
}

main(process.argv.slice(2));
