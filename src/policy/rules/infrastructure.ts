import { asObject, asText } from '../../event/json.ts';
import type { Command, Effects, Tool } from '../effects.ts';
import { among, hasPhrase, parseOptions } from '../shell/options.ts';
import { turnsOn } from '../shell/rehearsal.ts';
import { DOCKER_OPTIONS, KUBECTL_OPTIONS } from '../shell/wrappers.ts';
import { dropsData } from '../sql.ts';
import { commandsBefore, type Family } from './rule.ts';

const REHEARSALS = '-h --dry-run --dryrun';

const hasAny = (args: string[], ...phrases: string[]) => phrases.some((phrase) => hasPhrase(args, phrase));

const asksToDestroy = (args: string[]) => args.some((arg) => /^--?destroy(?:=true)?$/.test(arg));

/** The same call saved a plan to destroy, in a file that `args` names. */
function namesDestroyPlan(args: string[], earlier: Command[]): boolean {
  const plan = earlier.findLast((command) => command.args.includes('plan'))?.args ?? [];
  const saves = (file: string) => plan.includes(`-out=${file}`) || hasPhrase(plan, `-out ${file}`);
  return asksToDestroy(plan) && saves(args.at(-1)!);
}

function destroysStack(command: Command, effects: Effects): boolean {
  const { name, args } = command;
  const [action] = args.filter((arg) => arg[0] !== '-' && !among(arg, 'run-all run'));
  if (turnsOn(command, '-help -h --preview-only')) return false;
  if (name === 'pulumi' || name.startsWith('cdk')) return action === 'destroy';
  if (action !== 'apply') return action === 'destroy';
  return asksToDestroy(args) || namesDestroyPlan(args, commandsBefore(command, effects));
}

function dropsDatabase({ name, args, input }: Command): boolean {
  if (name === 'dropdb') return !among(args[0], '--version -V');
  if (name.endsWith('admin')) return args.includes('drop');
  return [...args, input.text].some((text) => /\.(?:dropDatabase|drop)\(\s*\)/.test(text));
}

function removesVolumes(command: Command): boolean {
  const { name, args } = command;
  const operandsOf = (words: string[]) => parseOptions(words, DOCKER_OPTIONS, true).operands;
  const [group, ...rest] = name.endsWith('compose') ? ['compose', ...args] : operandsOf(args);
  const [action, ...options] = operandsOf(rest);
  const { has } = parseOptions(options);
  if (turnsOn(command, REHEARSALS)) return false;
  if (group === 'volume') return among(action, 'rm remove prune');
  if (group === 'system') return action === 'prune' && has('--volumes');
  return group === 'compose' && action === 'down' && has('-v --volumes --volume');
}

function deletesNamespace(command: Command): boolean {
  // As in `minikube kubectl -- delete`.
  const [first, ...rest] = parseOptions(command.args, KUBECTL_OPTIONS, true).operands;
  const args = first === 'kubectl' ? rest.slice(rest[0] === '--' ? 1 : 0) : command.args;
  const { operands, has } = parseOptions(args, KUBECTL_OPTIONS);
  const [action, kinds = '', ...names] = operands;
  if (action !== 'delete' || turnsOn({ ...command, args }, REHEARSALS)) return false;
  return (
    kinds.split(',').some((kind) => /^(?:ns|namespaces?)(?:\/|$)/i.test(kind)) ||
    names.some((name) => /^(?:ns|namespaces?)\//.test(name)) ||
    (has('--all') && has('-A --all-namespaces'))
  );
}

function toolDeletesNamespace({ name, args }: Tool): boolean {
  if (!among(name, 'kubectl_delete resources_delete kubectl_generic')) return false;
  const { command = 'delete', resourceType, kind } = asObject(args);
  return command === 'delete' && /^(?:ns|namespaces?)$/i.test(asText(resourceType ?? kind) ?? '');
}

/** gcloud takes `help` as its first word, and aws right after the operation. Elsewhere it is a name. */
function hasHelpWord({ name, args }: Command): boolean {
  if (name !== 'aws') return args[0] === 'help';
  const operation = args.findIndex((arg) => /^(?:rb|rm|terminate-instances|delete-db-\w+)$/.test(arg));
  return operation === args.length - 2 && args.at(-1) === 'help';
}

function deletesCloudResource(command: Command): boolean {
  const { name, args } = command;
  if (turnsOn(command, REHEARSALS) || hasHelpWord(command)) return false;
  if (name === 'az')
    return (
      hasPhrase(args, 'group delete') && parseOptions(args, '--subscription -o --output', true).operands[0] === 'group'
    );
  if (name === 'gcloud') return hasAny(args, 'projects delete', 'sql instances delete');
  if (args.includes('s3')) {
    return (args.includes('rb') && args.includes('--force')) || (args.includes('rm') && args.includes('--recursive'));
  }
  return (
    (args.includes('ec2') && args.includes('terminate-instances')) ||
    (args.includes('rds') && hasAny(args, 'delete-db-instance', 'delete-db-cluster'))
  );
}

export const infrastructure: Family = {
  title: 'Infrastructure and data',
  setting: 'shellNeverList',
  rules: [
    {
      id: 'terraform-destroy',
      reason: 'It destroys the infrastructure of a whole stack.',
      safer: 'Show the plan with `terraform plan -destroy` and let the user apply it.',
      programs: 'terraform tofu terragrunt tf pulumi cdk cdktf',
      command: destroysStack,
      match: [
        'terraform -chdir=infra destroy',
        'tofu apply -auto-approve -destroy',
        'TF_CLI_ARGS=-destroy terraform apply',
      ],
      pass: ['terraform plan -destroy', 'terraform apply tfplan'],
    },
    {
      id: 'sql-drop',
      reason: 'It drops or empties a table, schema or database.',
      safer: 'Put the statement in a migration for the user to review and run.',
      query: dropsData,
      programs: 'dropdb mysqladmin mariadb-admin mongo mongosh',
      command: dropsDatabase,
      match: [
        'psql app -c "DROP TABLE users"',
        'echo "truncate orders;" | docker exec -i db mysql shop',
        { tool: 'mcp__postgres__query', args: { sql: 'DROP SCHEMA public CASCADE' } },
      ],
      pass: [`psql -c "SELECT * FROM log WHERE line LIKE 'DROP TABLE%'"`, 'echo "DROP TABLE old;" > migrations/9.sql'],
    },
    {
      id: 'docker-volumes',
      reason: 'It deletes Docker volumes and the data in them.',
      safer: 'Stop the containers and keep the volumes: `docker compose down`.',
      programs: 'docker podman nerdctl docker-compose podman-compose',
      command: removesVolumes,
      match: ['docker compose down -v', 'docker volume prune -f', 'docker system prune --volumes'],
      pass: ['docker compose down', 'docker system prune -f', 'docker run -v data:/data app'],
    },
    {
      id: 'k8s-delete-ns',
      reason: 'It deletes a Kubernetes namespace, or everything of a kind in all of them.',
      safer: 'Delete the one resource by name, or show the effect with `--dry-run=client`.',
      programs: 'kubectl k oc microk8s k3s minikube',
      command: deletesNamespace,
      call: ({ tool }) => tool !== undefined && toolDeletesNamespace(tool),
      match: ['kubectl delete namespace staging', 'kubectl delete pods --all -A'],
      pass: ['kubectl delete pod web-1 --namespace staging', 'kubectl delete ns old --dry-run=client'],
    },
    {
      id: 'cloud-delete',
      reason: 'It deletes cloud machines, buckets, databases or a whole project.',
      safer: 'List what would go, and let the user run the command.',
      programs: 'aws gcloud az',
      command: deletesCloudResource,
      match: ['aws s3 rb s3://backups --force', 'gcloud sql instances delete main', 'az group delete -n prod'],
      pass: ['aws s3 rm s3://backups/old.txt', 'aws s3 rm s3://backups --recursive --dryrun'],
    },
    {
      id: 'railway-volume-delete',
      reason: 'It deletes a Railway volume and the data in it.',
      safer: 'Let the user delete the volume in the dashboard.',
      programs: 'railway cli',
      command({ args }) {
        const at = args.findIndex((arg) => among(arg, 'volume volumes'));
        return at >= 0 && args.slice(at).some((arg) => among(arg, 'delete remove rm'));
      },
      connection: ({ data }) => /\bvolumeDelete\s*\(/.test(data.text),
      match: ['railway volume delete -v data', `curl "$API" -d '{"query":"mutation { volumeDelete(volumeId: 1) }"}'`],
      pass: ['railway volume list', 'grep -rn volumeDelete src'],
    },
  ],
};
