// The hosts that kya reaches through MCP alone.
import { join } from 'node:path';
import { appData, homeFolder, plainHttp, typedHttp, typedStdio, xdgConfig } from './conventions.ts';
import type { Host, Place } from './host.ts';
import { opencode } from './opencode.ts';

const vscodeFolder = (place: Place) => join(appData(place), 'Code', 'User');

export const amp: Host = {
  id: 'amp',
  title: 'Amp',
  program: 'amp',
  folder: (place) => join(xdgConfig(place), 'amp'),
  mcp: {
    user: ['settings.json', 'settings.jsonc'],
    project: ['.amp/settings.json', '.amp/settings.jsonc'],
    key: 'amp.mcpServers',
    trailingCommas: true,
    http: plainHttp,
  },
  reloads: true,
};

const desktopFolder = (place: Place) => join(appData(place), 'Claude');

/** Windows gives the MSIX build a copy of the folder, which it reads in place of the first. */
function desktopFolders(place: Place): string[] {
  const local = place.env.LOCALAPPDATA || join(place.home, 'AppData', 'Local');
  const packaged = join(local, 'Packages', 'Claude_pzs8sxrjxfjjc', 'LocalCache', 'Roaming', 'Claude');
  return [desktopFolder(place), ...(place.platform === 'win32' ? [packaged] : [])];
}

export const claudeDesktop: Host = {
  id: 'claude-desktop',
  title: 'Claude Desktop',
  folder: desktopFolder,
  traces: desktopFolders,
  mcp: {
    user: (place) => desktopFolders(place).map((folder) => join(folder, 'claude_desktop_config.json')),
    key: 'mcpServers',
  },
};

const CLINE_SETTINGS = 'settings/cline_mcp_settings.json';
const clineFolder = homeFolder('.cline', 'CLINE_DIR');
const clineExtensionFolder = (place: Place) => join(vscodeFolder(place), 'globalStorage', 'saoudrizwan.claude-dev');

const clineSettings = (place: Place) =>
  place.env.CLINE_MCP_SETTINGS_PATH ||
  join(place.env.CLINE_DATA_DIR || join(clineFolder(place), 'data'), CLINE_SETTINGS);

export const cline: Host = {
  id: 'cline',
  title: 'Cline CLI',
  program: 'cline',
  folder: clineFolder,
  mcp: {
    user: (place) => [clineSettings(place)],
    key: 'mcpServers',
    http: (url, headers) => ({ type: 'streamableHttp', url, headers }),
  },
  reloads: true,
};

export const clineVscode: Host = {
  id: 'cline-vscode',
  title: 'Cline for VS Code',
  folder: clineExtensionFolder,
  traces: (place) => [clineExtensionFolder(place)],
  // The extension copies the servers of its own file to the CLI's once, and from then on reads only that.
  mcp: { ...cline.mcp, user: (place) => [CLINE_SETTINGS, clineSettings(place)] },
  reloads: true,
};

export const droid: Host = {
  id: 'droid',
  title: 'Droid',
  program: 'droid',
  folder: homeFolder('.factory'),
  mcp: { user: ['mcp.json'], project: ['.factory/mcp.json'], key: 'mcpServers', stdio: typedStdio, http: typedHttp },
  reloads: true,
};

export const kilo: Host = {
  id: 'kilo',
  title: 'Kilo Code',
  program: 'kilo',
  folder: (place) => join(xdgConfig(place), 'kilo'),
  mcp: { ...opencode.mcp, user: ['kilo.json', 'kilo.jsonc'], project: ['kilo.json', 'kilo.jsonc'] },
};

export const kiro: Host = {
  id: 'kiro',
  title: 'Kiro',
  program: 'kiro-cli',
  folder: homeFolder('.kiro'),
  mcp: { user: ['settings/mcp.json'], project: ['.kiro/settings/mcp.json'], key: 'mcpServers', http: plainHttp },
  reloads: true,
};

export const mastracode: Host = {
  id: 'mastracode',
  title: 'MastraCode',
  program: 'mastracode',
  folder: homeFolder('.mastracode'),
  mcp: { user: ['mcp.json'], project: ['.mastracode/mcp.json'], key: 'mcpServers', http: plainHttp },
};

export const vscode: Host = {
  id: 'vscode',
  title: 'VS Code',
  folder: vscodeFolder,
  mcp: {
    user: ['mcp.json'],
    project: ['.vscode/mcp.json'],
    key: 'servers',
    trailingCommas: true,
    stdio: typedStdio,
    http: typedHttp,
  },
  reloads: true,
};
