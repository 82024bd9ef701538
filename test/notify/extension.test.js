// Claude Desktop runs an extension's server in Electron, where `process.execPath` is the application.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { call, closeClients, overStdio } from '../gate/support/gate.js';
import { BIN } from '../support/kya.js';
import { until } from '../support/until.js';
import { alerting, cleanUp, vendor } from './support.js';

test.after.each(closeClients);
test.after.each(cleanUp);

test('a server that has no Node to start still sends each alert', async () => {
  const server = await vendor('generic');
  const box = alerting(server);
  const asElectron = box.write(
    'electron.cjs',
    "process.versions.electron = '39.0.0'; process.execPath = '/bin/false';",
  );
  const args = ['--require', asElectron, BIN, 'serve-mcp', '--stdio'];
  const client = await overStdio(box, { command: process.execPath, args });
  for (const [i, toolId] of ['drop_table', 'drop_database'].entries()) {
    await call(client, 'kya_policy_evaluate', { toolId, server: 'postgres' });
    await until(() => server.accepted[i]);
    assert.match(server.accepted[i].text, toolId);
  }
});

test.run();
