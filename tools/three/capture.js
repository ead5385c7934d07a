// Photographs the example in headless Chromium, for the tests. Usage: node capture.js FOLDER QUERY WxH OUT.png

import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

const [folder, query, size, path] = process.argv.slice(2);
const [width, height] = size.split('x').map(Number);
const executablePath = process.env.CHROMIUM ?? execSync('command -v chromium || command -v chromium-browser').toString().trim();
const args = ['--enable-unsafe-swiftshader', '--use-angle=swiftshader', '--disable-quic', '--disable-component-update'];
const browser = await chromium.launch({ executablePath, args });
const server = spawn(process.execPath, [fileURLToPath(new URL('serve.js', import.meta.url)), folder, '0']);
try {
  const [address] = await once(server.stdout, 'data');
  const page = await browser.newPage({ viewport: { width, height } });
  const failure = new Promise((_, reject) => {
    page.on('pageerror', reject).on('console', (message) => message.type() === 'error' && reject(message.text()));
  });
  const photograph = async () => {
    await page.goto(new URL(`?${query}`, String(address).trim()).href);
    await page.waitForSelector('body[data-drawn]', { timeout: 120_000 });
    await page.screenshot({ path, timeout: 120_000 });
  };
  await Promise.race([photograph(), failure]);
} finally {
  server.kill();
  await browser.close();
}
