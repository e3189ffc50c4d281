export interface RunFlags {
  profile?: string;
  model?: string;
  cwd?: string;
  proxy?: string;
  yolo?: boolean;
  dryRun?: boolean;
}
