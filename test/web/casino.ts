import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Frame, Page } from 'playwright-core';
import { casinos } from './site.js';

/** It notes each message. */
const PAGE = `<!doctype html><html lang="en"><title>Casino</title><body style="margin: 0">
<iframe title="Game" style="display: block; border: 0; width: 100vw; height: 100vh"></iframe>
<script>window.heard = []; addEventListener('message', ({ data }) => heard.push(data))</script>`;

const LOGO = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><circle cx="20" cy="20" r="20"/></svg>';

/** A page with an empty frame, on another site than the gateway's 127.0.0.1. */
export function useCasino() {
  const server = createServer(({ url }, response) => {
    const isLogo = url.startsWith('/logo');
    response.setHeader('content-type', isLogo ? 'image/svg+xml' : 'text/html').end(isLogo ? LOGO : PAGE);
  });
  const casino = {
    origin: '',
    /** Opens the casino's page, and gives its frame once that has gone to the URL. */
    async hold(page: Page, url: string): Promise<Frame> {
      await page.goto(`${casino.origin}/`);
      await page.locator('iframe').evaluate((frame, src) => {
        frame.src = src;
        return new Promise((resolve) => (frame.onload = () => resolve(undefined)));
      }, url);
      return page.frames()[1];
    },
  };
  beforeAll(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    casinos.add((casino.origin = `http://localhost:${(server.address() as AddressInfo).port}`));
  });
  afterAll(() => {
    server.closeAllConnections();
    server.close();
  });
  return casino;
}

/** The messages that the casino's page has had. */
export const heardBy = (page: Page) => page.evaluate<Record<string, string>[]>('heard');
