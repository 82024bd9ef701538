// How events reach the trail.
import { type HostState, inspectHosts, isGuarded } from '../../connect/inspect.ts';
import { importHistory } from '../../ingest/history.ts';
import { count, plural } from '../../text/format.ts';
import { rowsLink } from '../view/link.ts';
import { bad, type Card, doubtful, good, joined } from './card.ts';

function wiringOf(state: HostState) {
  if (state.problems.length) return bad('Config unreadable');
  if (isGuarded(state)) return good('Guarded');
  return doubtful(state.servers.some((server) => server.own) ? 'MCP only' : 'Not wired');
}

function hooksOf(state: HostState): string | undefined {
  if (!state.plugin && state.hooks.length === 0) return undefined;
  if (isGuarded(state)) return state.plugin ? 'Plugin' : 'Hook';
  const fault = state.hooks.find((hook) => hook.fault)?.fault;
  return fault ? `The hook does not work: ${fault}` : 'Hooks are switched off';
}

function describe(state: HostState): string {
  const others = state.servers.filter((server) => !server.own);
  const gated = others.filter((server) => server.gated).length;
  return joined(
    state.problems[0],
    !isGuarded(state) && state.host.hooks && `kya connect ${state.host.id} --hooks`,
    hooksOf(state),
    others.length && `${gated} of ${plural(others.length, 'MCP server')} behind the gate`,
  );
}

export const hosts: Card = {
  title: 'Wired hosts',
  none: 'No coding host found on this machine',
  run: 'kya connect HOST',
  read: (_table, project) => ({
    items: inspectHosts(project)
      .filter((state) => state.installed || isGuarded(state))
      .map((state) => ({ name: state.host.title, detail: describe(state), badge: wiringOf(state) })),
  }),
};

export const imports: Card = {
  title: 'Imports',
  none: 'Nothing imported',
  run: 'kya import',
  read: (table) => ({
    items: importHistory(table).map(({ source, events, errors, tampered, latest }) => ({
      name: source,
      href: rowsLink({ source }),
      detail: joined(plural(events, 'event'), errors && `${count(errors)} failed`),
      when: { lead: 'latest', at: latest },
      badge: tampered ? bad(`${count(tampered)} in a broken chain`) : undefined,
    })),
  }),
};
