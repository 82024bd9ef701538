// Whether a command only asks for help or rehearses. `--help` and `--dry-run` are ordinary words when they are another
// option's value or follow `--`, and a later option can turn them off. Where that is in doubt, the command is for real.
import { byName } from '../../event/by-name.ts';
import type { Command } from '../effects.ts';
import { among } from './options.ts';

/** How a program that takes options anywhere among its operands reads them. */
interface Syntax {
  /** Options that take no value. Any other may take the next word as one. */
  switches?: string;
  /** Short options whose value may be attached, as in `-p1`. */
  attached?: string;
  /** It never takes a word that starts with a dash as a value. */
  refusesDashedValues?: true;
}

const COMMON_SWITCHES = '--help --dry-run --force --all --quiet --yes';

const SYNTAXES = byName<Syntax>({
  'aws gcloud az terraform tofu tf cdk cdktf cargo uv poetry twine railway cli mongosh kya kya.cjs node': {
    refusesDashedValues: true,
  },
  git: {
    switches:
      '-f -u -d -D -n -q -v -x -X -R --force-with-lease --force-if-includes --mirror --delete --tags --follow-tags ' +
      '--branches --prune --atomic --set-upstream --porcelain --progress --verbose --hard --cached --index --stat',
    attached: '-p',
  },
  'kubectl k oc microk8s k3s minikube': {
    switches: '-A -R --all-namespaces --recursive --wait --now --cascade --ignore-not-found',
    attached: '-n -o -l -f',
  },
  'docker podman nerdctl docker-compose podman-compose': { switches: '-a -v --volumes --remove-orphans' },
  'pulumi terragrunt': { switches: '-y -f -r -auto-approve -destroy --non-interactive --diff --json --refresh' },
  'npm pnpm yarn': { switches: '-g -r --global --recursive --workspaces --provenance --ignore-scripts --json' },
  patch: { switches: '-N -R -s -f -t -u -l -E -b --forward --reverse --batch --silent --verbose', attached: '-p -F' },
  systemctl: { switches: '--user --now' },
  'gh gem claude codex copilot gemini dropdb mysqladmin mariadb-admin mongo ngrok cloudflared wipefs': {},
});

/** The options that a word surely holds, and whether the next word may be a value. */
function readWord(word: string, { switches = '', attached = '' }: Syntax): { options: string[]; isOpen: boolean } {
  const isSwitch = (option: string) => among(option, switches) || among(option, COMMON_SWITCHES);
  if (word[1] === '-' || isSwitch(word)) {
    return { options: [word], isOpen: !isSwitch(word) && !word.includes('=') && !word.startsWith('--no-') };
  }
  const cluster = [...word.slice(1, 16)].map((letter) => `-${letter}`);
  const end = cluster.findIndex((option) => !isSwitch(option));
  if (end < 0) return { options: cluster, isOpen: word.length > 16 };
  const hasValue = word.includes('=') || (among(cluster[end], attached) && end < cluster.length - 1);
  return { options: [word, ...cluster.slice(0, end + 1)], isOpen: !hasValue };
}

/** The words that the program surely reads as options. For one that is not in the table, that is only the first. */
function optionsOf({ name, args }: Pick<Command, 'name' | 'args'>): string[] {
  const syntax = SYNTAXES.get(name);
  if (!syntax) return args.slice(0, 1);
  const words = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  if (syntax.refusesDashedValues) return words;
  let mayBeValue = false;
  return words.flatMap((word) => {
    const { options, isOpen } =
      word.length > 1 && word[0] === '-' ? readWord(word, syntax) : { options: [], isOpen: false };
    const certain = mayBeValue ? [] : options;
    mayBeValue = isOpen;
    return certain;
  });
}

/** `client` and `server` are kubectl's kinds of dry run. */
const WITHOUT_YES = /=(?:true|client|server)$/;

/** Whether the command turns on one of these switches, and none of them off again. */
export function turnsOn(command: Pick<Command, 'name' | 'args'>, names: string): boolean {
  if (!optionsOf(command).some((option) => among(option.replace(WITHOUT_YES, ''), names))) return false;
  return !command.args.some((word, i) => {
    if (among(word, names)) return command.args[i + 1] === 'false';
    if (word.includes('=')) return among(word.split('=', 1)[0], names) && !WITHOUT_YES.test(word);
    // git and others take the start of an option for the whole.
    return /^--no-./.test(word) && names.includes(`--${word.slice('--no-'.length)}`);
  });
}
