// npm runs this before it packs kya, and when it installs kya from a folder or a git URL.
//
// For a git URL, npm clones the repository, starts a second npm to install the build tools there, and packs the clone.
// The second npm inherits --global (https://github.com/npm/cli/issues/8440). So it installs no tools, and puts a link to
// the clone where kya is about to be unpacked. Left there, the link would lead nowhere once npm deletes the clone.
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

const { _PACOTE_NO_PREPARE_: isSecondNpm, npm_config_global_prefix: prefix = '' } = process.env;
const destination = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules/kya');

if (isSecondNpm && existsSync(destination) && realpathSync(destination) === realpathSync('.')) {
  // The first npm runs this script again, and the build happens then.
  unlinkSync(destination);
  mkdirSync(destination);
} else {
  await import('./setup.js');
}
