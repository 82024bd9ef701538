// Switches in the environment.

export const isOn = (name: string): boolean => ['1', 'true'].includes(process.env[name]?.toLowerCase() ?? '');

export const isOff = (name: string): boolean => ['off', '0', 'false'].includes(process.env[name]?.toLowerCase() ?? '');

export const wantsPreviews = (): boolean => process.env.KYA_DIFF_PREVIEW !== '0';
