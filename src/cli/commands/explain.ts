import { workingFolder } from '../../config/home.ts';
import { messageOf, UserError } from '../../errors.ts';
import { shellJoin, toAction } from '../../event/action.ts';
import { evaluate } from '../../policy/evaluate.ts';
import { loadPolicy } from '../../record/policy.ts';
import { defineCommand, JSON_OPTION } from '../command.ts';
import { columns, print, printJson, warn } from '../output.ts';

export default defineCommand({
  usage: '[...command]',
  options: { powershell: { help: 'Read the command as PowerShell' }, ...JSON_OPTION },
  examples: ["kya explain 'cd ~ && rm -rf *'", 'kya explain -- git push --force'],
  run(words, flags) {
    const command = words.length === 1 ? words[0] : shellJoin(words);
    if (!command) throw new UserError('There is no command to explain.', "Give one in quotes: kya explain 'rm -rf ~'");
    const { context } = loadPolicy(workingFolder(), {}, (problem) => warn(messageOf(problem)));
    const decision = evaluate(toAction({ tool: flags.powershell ? 'PowerShell' : 'Bash', args: { command } }), context);
    if (flags.json) return printJson(decision);
    const { verdict, reasonCode, ruleId, reason = 'No rule matches.', safer, target } = decision;
    const facts = { Verdict: `${verdict} (${reasonCode})`, Rule: ruleId, Why: reason, Target: target, Safer: safer };
    print(columns(Object.entries(facts).flatMap(([label, text]) => (text ? [[label, text]] : []))));
  },
});
