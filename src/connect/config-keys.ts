// Finds what a config holds that nothing reads. Each feature checks the values of its own keys.
import { kyaPath, projectPath } from '../config/home.ts';
import { projectsAround, readProjectFile } from '../config/surroundings.ts';
import { asObject, isObject, type Json } from '../event/json.ts';
import { SWITCHES } from '../policy/settings.ts';
import { attempt } from '../record/policy.ts';
import { didYouMean } from '../text/suggest.ts';

const PROJECT_KEYS = ['gateMode', 'notify', 'otlpExport'];
const USER_KEYS = [...PROJECT_KEYS, ...SWITCHES, 'guardAllow', 'prices', 'investigate', 'discovery', 'ioc'];

/** The keys that hold one setting, with its name and what it must be. */
const GROUPS: [key: string, setting: string, shape: string, fits: (value: unknown) => boolean][] = [
  ['discovery', 'sanctioned', 'a list', Array.isArray],
  ['ioc', 'enabled', 'true or false', (value) => typeof value === 'boolean'],
];

function ignoredIn(config: Json, keys: string[]): string[] {
  const strays = Object.keys(config).filter((key) => !keys.includes(key));
  const misshapen = GROUPS.filter(([key, setting, , fits]) => {
    const group = config[key];
    return keys.includes(key) && group !== undefined && !(isObject(group) && fits(group[setting]));
  });
  const hint = (key: string) => (USER_KEYS.includes(key) ? 'Only your own config may set it.' : didYouMean(key, keys));
  return [
    ...strays.map((key) => `"${key}" is ignored. ${hint(key)}`.trim()),
    ...misshapen.map(([key, setting, shape]) => `"${key}" is ignored. It needs "${setting}", as ${shape}.`),
  ];
}

/** For the user's config and those of the projects around a folder. One that cannot be read is reported elsewhere. */
export function ignoredKeys(folder: string): string[] {
  const own = kyaPath('config.json');
  const paths = new Set([own, ...projectsAround(folder).map((project) => projectPath(project, 'config.json'))]);
  return [...paths].flatMap((path) => {
    const config = asObject(
      attempt(
        () => {},
        () => readProjectFile(path),
      ),
    );
    return ignoredIn(config, path === own ? USER_KEYS : PROJECT_KEYS).map((text) => `${path}: ${text}`);
  });
}
