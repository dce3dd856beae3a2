import { isSignedByOperator, WalletLinks } from '@croupier/brand-wallet';
import {
  BrandId,
  fieldProblem,
  parseField,
  type Problem,
  PROBLEMS,
  Refusal,
  usersText,
  WalletProtocol,
} from '@croupier/contracts';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyAdapter } from '@nestjs/platform-fastify';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { RateLimit } from '../auth/rate-limit.service.js';
import { House, noSuchBrand } from '../house/house.service.js';
import { parseJsonBody } from '../http/json-body.js';
import { StillPending } from '../http/outcomes.js';
import { problemOf, RETRY_AFTER_SECONDS } from '../http/problem.filter.js';
import { traceIdOf } from '../http/traceparent.js';
import { Hub88Api } from './hub88.api.js';
import { CodedRefusal, type OperatorCall, orInteger, type ProviderApi } from './provider-api.js';
import { SoftswissApi } from './softswiss.api.js';

interface Route {
  Params: { brand: string };
  Body: Buffer | undefined;
}

const AnyObject = z.looseObject({});
const OperatorId = orInteger(usersText());

const PENDING: Problem = { code: 'unavailable', detail: 'the answer has not come yet; send the same request again' };

/**
 * Serves each protocol's routes under /providers/BRAND. They are a Fastify plugin and not controllers, because a plugin can
 * have its own body parser, which keeps the bytes that were signed, and its own shape for every error, the parser's included.
 */
@Injectable()
export class ProviderRoutes implements OnModuleInit {
  readonly #apis: Record<WalletProtocol, ProviderApi>;

  constructor(
    private readonly host: HttpAdapterHost<FastifyAdapter>,
    private readonly house: House,
    private readonly links: WalletLinks,
    private readonly rate: RateLimit,
    softswiss: SoftswissApi,
    hub88: Hub88Api,
  ) {
    this.#apis = { softswiss, hub88 };
  }

  onModuleInit(): void {
    for (const protocol of WalletProtocol.options) {
      void this.host.httpAdapter.getInstance().register((fastify, _options, done) => {
        this.#serve(fastify, protocol);
        done();
      });
    }
  }

  #serve(fastify: FastifyInstance, protocol: WalletProtocol): void {
    const api = this.#apis[protocol];
    fastify.removeAllContentTypeParsers();
    fastify.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, bytes, done) => done(null, bytes));
    fastify.setErrorHandler((error, _request, reply) => sendError(reply, api, error));
    for (const [path, handle] of Object.entries(api.routes))
      fastify.post<Route>(`/providers/:brand${path}`, async (request) => handle(await this.#admit(request, protocol)));
  }

  /** No JSON is parsed until its signature has been checked. */
  async #admit(request: FastifyRequest<Route>, protocol: WalletProtocol): Promise<OperatorCall> {
    const { params, headers, body: bytes = Buffer.alloc(0) } = request;
    await this.rate.count((request.trace.caller = `address ${request.ip}`));
    const brand = BrandId.safeParse(params.brand).success ? await this.house.find(params.brand) : undefined;
    const wallet = brand?.wallet;
    if (!brand || wallet?.protocol !== protocol) throw noSuchBrand('brand');
    if (!(await isSignedByOperator(wallet, () => this.links.secretOf(brand), headers, bytes)))
      throw new Refusal({ code: 'unauthenticated', detail: 'the signature is missing, or is not that of this body' });
    request.trace.caller = `operator of ${brand.id}`;

    const body = parseField(AnyObject, parseJsonBody(bytes));
    const field = this.#apis[protocol].operatorField;
    if (parseField(OperatorId, body[field], field) !== (wallet.operatorId ?? brand.id)) {
      const { detail } = fieldProblem(field, "is not the operatorId of this brand's wallet");
      throw new Refusal({ code: 'not_found', field: 'brand', detail });
    }
    return { brand, wallet, caller: { role: 'operator', keyId: protocol, brand: brand.id }, body, site: request };
  }
}

function sendError(reply: FastifyReply, api: ProviderApi, error: unknown): void {
  const { status, body } =
    error instanceof CodedRefusal
      ? api.errorAnswer({ code: 'invalid_request', detail: error.message }, error.code)
      : api.errorAnswer(error instanceof StillPending ? PENDING : problemOf(error, traceIdOf(reply.request.id)));
  if (status === PROBLEMS.rate_limited[0] || status >= 500) void reply.header('retry-after', RETRY_AFTER_SECONDS);
  void reply.status(status).send(body);
}
