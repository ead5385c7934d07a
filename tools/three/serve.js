// Serves the example on this machine alone. Usage: node serve.js [FOLDER_OF_MODELS] [PORT]

import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';

const [folder = '.', port = '8080'] = process.argv.slice(2);
const [page, shaders] = ['.', '../../shaders'].map((path) => sirv(fileURLToPath(new URL(path, import.meta.url)), { dev: true }));
const models = sirv(folder, { dev: true });

const server = createServer((request, response) => {
  if (request.url?.startsWith('/models/')) {
    request.url = request.url.slice('/models'.length);
    models(request, response);
  } else {
    page(request, response, () => shaders(request, response));
  }
});
server.listen(Number(port), '127.0.0.1', () => {
  const address = /** @type {import('node:net').AddressInfo} */ (server.address());
  console.log(`http://127.0.0.1:${address.port}/?model=demo.glb`);
});
