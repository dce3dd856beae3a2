import { BrandId, Pending, ProblemDocument } from '@croupier/contracts';
import { applyDecorators, HttpCode, type INestApplication } from '@nestjs/common';
import { ApiOperation, ApiResponse, DocumentBuilder, type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';
import { z, type ZodType } from 'zod';
import { STAFF } from '../auth/caller.js';
import { typeGames } from '../docs/typed-games.js';

type Operation = NonNullable<OpenAPIObject['paths'][string]['get']>;

const problemSchema = z.toJSONSchema(z.object(ProblemDocument.shape), { target: 'openapi-3.0' });

/** What a route does and what it answers. */
export function Returns(status: 200 | 201, standardSchema: ZodType, summary: string): MethodDecorator {
  return applyDecorators(
    HttpCode(status),
    ApiOperation({ summary }),
    ApiResponse({ status, standardSchema, description: 'Success' }),
    MayFail(),
  );
}

export function ReturnsText(summary: string): MethodDecorator {
  const content = { 'text/plain': { schema: { type: 'string' } } };
  return applyDecorators(
    ApiOperation({ summary }),
    ApiResponse({ status: 200, description: 'Success', content }),
    MayFail(),
  );
}

export function MayFail(): MethodDecorator {
  return ApiResponse({
    status: 'default',
    description: 'An RFC 9457 problem document',
    content: { 'application/problem+json': { schema: { $ref: '#/components/schemas/Problem' } } },
  });
}

export function MayBePending(): MethodDecorator {
  const description = 'The request is queued, but no answer came in time. Send the same request again.';
  return ApiResponse({ status: 202, standardSchema: Pending, description });
}

export function serveOpenApi(app: INestApplication): void {
  const outline = new DocumentBuilder()
    .setTitle('Croupier')
    .setDescription('A provably fair game server. Amounts and multipliers are decimal strings.')
    .setVersion('1')
    .setLicense('MIT', 'https://opensource.org/license/mit')
    .addServer('/')
    .addBearerAuth(
      { type: 'http', bearerFormat: 'key', description: "CROUPIER_OPERATOR_KEY, or a brand's `key`" },
      'operator',
    )
    .addBearerAuth(
      {
        type: 'http',
        bearerFormat: 'key',
        description: "CROUPIER_AUDITOR_KEY, or a brand's `auditorKey`. It only reads",
      },
      'auditor',
    )
    .addBearerAuth(
      {
        type: 'http',
        bearerFormat: 'key',
        description: "CROUPIER_SUPPORT_KEY, or a brand's `supportKey`. It only reads",
      },
      'support',
    )
    .addBearerAuth({ type: 'http', description: 'A token from POST /v1/sessions, or from a launch' }, 'player')
    .build();
  const describe = () => {
    const document = SwaggerModule.createDocument(app, outline, { operationIdFactory });
    Object.assign(document.components?.schemas ?? {}, { Problem: problemSchema });
    typeGames(document);
    for (const { get, post } of Object.values(document.paths)) {
      listCsv(get);
      for (const operation of [get, post]) {
        listBrand(operation);
        keepTag(operation);
      }
    }
    // A route that names no caller is open to anyone.
    return JSON.parse(JSON.stringify({ ...document, security: [] }, listNull)) as typeof document;
  };
  SwaggerModule.setup('docs', app, describe, {
    customSiteTitle: 'Croupier API',
    jsonDocumentUrl: 'docs/openapi.json',
    raw: ['json'],
  });
}

/** Such as "rounds_place". Generated clients take their method names from these, so they must not change. */
function operationIdFactory(controller: string, method: string): string {
  return `${controller.replace('Controller', '').toLowerCase()}_${method}`;
}

/** They take their modules from the tags. A route that has moved keeps the tag of the controller that its id names. */
function keepTag(operation?: Operation): void {
  const [controller = ''] = operation?.operationId?.split('_') ?? [];
  if (!operation || operation.tags?.[0]?.toLowerCase() === controller) return;
  operation.tags = [controller.charAt(0).toUpperCase() + controller.slice(1)];
}

/** A route that takes `?format=` also answers in CSV. Nest would give both media types the one schema. */
function listCsv(operation?: Operation): void {
  const success = operation?.responses[200];
  const takesFormat = operation?.parameters?.some((parameter) => 'name' in parameter && parameter.name === 'format');
  if (takesFormat && success && 'content' in success) {
    success.content = { ...success.content, 'text/csv': { schema: { type: 'string' } } };
  }
}

/** The guard takes `?brand=` out of the query, so no route declares it. */
function listBrand(operation?: Operation): void {
  const isForStaff = operation?.security?.some((scheme) => STAFF.some((role) => role in scheme));
  if (!operation || !isForStaff || 'x-whole-deployment' in operation) return;
  const parameters = operation.parameters ?? [];
  if (parameters.some((given) => 'in' in given && given.in === 'query' && given.name === 'brand')) return;
  const description = "With a key of the whole deployment: act as this brand's key would";
  const schema = { type: 'string', pattern: z.toJSONSchema(BrandId).pattern };
  operation.parameters = [...parameters, { name: 'brand', in: 'query', required: false, description, schema }];
}

/** In OpenAPI 3.0, `nullable` does not add null to an `enum`, and means nothing without a `type`. */
function listNull(_key: string, value: { nullable?: unknown; enum?: unknown[]; anyOf?: unknown[] } | null): unknown {
  if (value?.nullable !== true) return value;
  if (value.anyOf) {
    return { ...value, nullable: undefined, anyOf: [...value.anyOf, { type: 'object', nullable: true, enum: [null] }] };
  }
  return value.enum && !value.enum.includes(null) ? { ...value, enum: [...value.enum, null] } : value;
}
