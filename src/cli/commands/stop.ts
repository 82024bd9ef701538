import { workingFolder } from '../../config/home.ts';
import { inspectHosts, isGuarded } from '../../connect/inspect.ts';
import { stopDaemon } from '../../daemon.ts';
import { GATE } from '../../gate/address.ts';
import { stopLive } from '../../live/address.ts';
import { defineCommand, JSON_OPTION } from '../command.ts';
import { print, printJson } from '../output.ts';

const state = (name: string, stopped: boolean) => (stopped ? `Stopped the ${name}.` : `The ${name} was not running.`);

export default defineCommand({
  options: { all: { help: "Stop the gate's listener too" }, ...JSON_OPTION },
  examples: ['kya stop', 'kya stop --all'],
  async run(_args, { all, json }) {
    const report = await stopLive();
    const gate = all ? await stopDaemon(GATE) : undefined;
    if (json) return printJson({ report, gate });
    print(state('live report', report));
    if (gate !== undefined) print(state("gate's listener", gate));
    if (inspectHosts(workingFolder()).some(isGuarded))
      print('Hooks go on recording; kya disconnect --all removes them.');
  },
});
