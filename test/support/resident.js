// A process that runs the built command many times, so that the tests start Node and load its code
// once. A command ends as a process would, when nothing is left to wait for. Its output is followed
// by a mark with its exit status.

const [, , cli, mark] = process.argv;
let count = 0;

for (const emitter of [process, process.stdout, process.stderr]) emitter.setMaxListeners(0);

process.on("message", async ({ words, cwd }) => {
  process.channel.unref();
  process.chdir(cwd);
  process.argv.splice(2, Infinity, ...words);
  // Only the entry is evaluated again. What it imports stays loaded.
  count++;
  await import(`${cli}?${count}`);
  process.once("beforeExit", () => {
    const status = process.exitCode ?? 0;
    process.exitCode = undefined;
    process.channel?.ref();
    for (const stream of [process.stdout, process.stderr]) stream.write(`${mark}${status}\n`);
  });
});
