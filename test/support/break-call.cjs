// Preloaded with --require. Makes the functions named in BROKEN, such as `os.homedir`, fail as the system would.
// kya's own program files can still be read.
const { syncBuiltinESMExports } = require('node:module');

for (const name of process.env.BROKEN.split(' ')) {
  const [module, member] = name.split('.');
  const owner = require(`node:${module}`);
  const real = owner[member];
  owner[member] = (...args) => {
    if (/\/dist\/[^/]+js$/.test(String(args[0]))) return real(...args);
    throw Object.assign(new Error(`EIO: i/o error, ${member}`), { code: 'EIO', syscall: member });
  };
}
syncBuiltinESMExports();
