import { NotifyFile } from "@fleet/protocol";
import { amendUserFile, readUserFile } from "@fleet/system";
import { paths } from "../../shared/context.js";

const onOff = (value: boolean): string => (value ? "on" : "off");

export async function showOrChange({
  on,
  off,
  sound,
}: {
  on?: boolean;
  off?: boolean;
  sound?: boolean;
}): Promise<void> {
  const enabled = on ?? (off === undefined ? undefined : !off);
  if ((enabled ?? sound) !== undefined) {
    await amendUserFile(paths, paths.notify, () => {
      const stored = readUserFile(paths.notify, NotifyFile);
      return { ...stored, enabled: enabled ?? stored.enabled, sound: sound ?? stored.sound };
    });
  }
  const settings = readUserFile(paths.notify, NotifyFile);
  console.log(`alerts        ${onOff(settings.enabled)}`);
  console.log(`sound         ${onOff(settings.sound)}`);
  console.log(`when done     ${onOff(settings.events.stop)}`);
  console.log(`when blocked  ${onOff(settings.events.notification)}`);
}
