import { expect, test } from "vitest";
import { maskSecrets } from "../src/alerts/push/secrets.js";

test.each([
  ["curl -u admin:Hunter2 https://example.org", "curl -u admin:… https://example.org"],
  ["curl -su 'admin:Hunter2' x", "curl -su 'admin:…' x"],
  ["curl --user=admin:Hunter2 x", "curl --user=admin:… x"],
  ["mysql -uroot -pHunter2 shop", "mysql -uroot -p… shop"],
  [`curl -d '{"password": "Hunter2 two", "a": 1}' x`, `curl -d '{"password": …, "a": 1}' x`],
  [String.raw`curl -d "{\"token\":\"Hunter2\"}"`, String.raw`curl -d "{\"token\":…}"`],
  ["DB_PASS=Hunter2 npm start", "DB_PASS=… npm start"],
  ["PGPASSWORD='Hunter2 two' psql", "PGPASSWORD=… psql"],
  ["MYSQL_PWD=Hunter2 mysql", "MYSQL_PWD=… mysql"],
  ["sshpass -p Hunter2 ssh prod", "sshpass -p … ssh prod"],
  ["docker login -u me -p Hunter2", "docker login -u me -p …"],
  ["redis-cli -a Hunter2 ping", "redis-cli -a … ping"],
  ["deploy --api-key Hunter2 --pass Hunter2", "deploy --api-key … --pass …"],
  ["curl -H 'Authorization: Bearer Hunter2' x", "curl -H 'Authorization: Bearer …' x"],
  ["psql postgres://me:Hunter2@db/shop", "psql postgres://…@db/shop"],
])("%s is masked", (command, masked) => {
  expect(maskSecrets(command)).toBe(masked);
});

test.each([
  "mkdir -p build",
  "ssh -p 22 prod",
  "All tests pass.",
  "mysql shop; mkdir -pv a",
  "git push -u origin main",
])("%s is left as it is", (text) => expect(maskSecrets(text)).toBe(text));
