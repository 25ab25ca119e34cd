export interface Cloud {
  name: string;
  /** What a user sets, with the cloud's address and sign-in replaced so that nothing leaves this machine. */
  env(url: string): Record<string, string>;
  /** The model's id in a message request, as the cloud reads it. */
  modelOf(path: string, body: { model?: string }): string | undefined;
  /** The ids that the cloud knows, each with the model behind it. */
  models: Record<string, string>;
  /** What it answers to any other id. */
  unknownModel(id: string): { status: number; body: object };
}

export const PROFILE_ARN = "arn:aws:bedrock:us-east-1:000000000000:application-inference-profile/madeup";

export const BEDROCK: Cloud = {
  name: "Bedrock",
  env: (url) => ({
    CLAUDE_CODE_USE_BEDROCK: "1",
    AWS_REGION: "us-east-1",
    ANTHROPIC_BEDROCK_BASE_URL: url,
    CLAUDE_CODE_SKIP_BEDROCK_AUTH: "1",
    AWS_EC2_METADATA_DISABLED: "true",
  }),
  modelOf: (path) => /^\/model\/(.+)\/invoke(?:-with-response-stream)?$/.exec(path)?.[1],
  models: {
    "us.anthropic.claude-sonnet-4-6": "claude-sonnet-4-6",
    "us.anthropic.claude-haiku-4-5-20251001-v1:0": "claude-haiku-4-5-20251001",
    "us.anthropic.claude-opus-4-5-20251101-v1:0": "claude-opus-4-5-20251101",
    "us.anthropic.claude-opus-5-5": "claude-opus-5-5",
    [PROFILE_ARN]: "claude-haiku-4-5-20251001",
  },
  unknownModel: () => ({ status: 400, body: { message: "The provided model identifier is invalid." } }),
};

export const VERTEX: Cloud = {
  name: "Vertex",
  env: (url) => ({
    CLAUDE_CODE_USE_VERTEX: "1",
    CLOUD_ML_REGION: "global",
    ANTHROPIC_VERTEX_PROJECT_ID: "made-up-project",
    ANTHROPIC_VERTEX_BASE_URL: url,
    CLAUDE_CODE_SKIP_VERTEX_AUTH: "1",
    METADATA_SERVER_DETECTION: "none",
  }),
  modelOf: (path) => /\/publishers\/anthropic\/models\/(.+):(?:streamR|r)awPredict$/.exec(path)?.[1],
  models: {
    "claude-sonnet-4-6": "claude-sonnet-4-6",
    "claude-haiku-4-5@20251001": "claude-haiku-4-5-20251001",
    "claude-opus-4-5@20251101": "claude-opus-4-5-20251101",
    "claude-opus-5-5": "claude-opus-5-5",
  },
  unknownModel: (id) => ({
    status: 404,
    body: { error: { code: 404, status: "NOT_FOUND", message: `Publisher Model \`${id}\` was not found.` } },
  }),
};

/** Its ids are the names of deployments, which are the models' undated ids unless someone chose others. */
export const FOUNDRY: Cloud = {
  name: "Foundry",
  env: (url) => ({
    CLAUDE_CODE_USE_FOUNDRY: "1",
    ANTHROPIC_FOUNDRY_BASE_URL: url,
    CLAUDE_CODE_SKIP_FOUNDRY_AUTH: "1",
  }),
  modelOf: (path, body) => (path === "/v1/messages" ? body.model : undefined),
  models: {
    "claude-sonnet-4-6": "claude-sonnet-4-6",
    "claude-haiku-4-5": "claude-haiku-4-5-20251001",
    "claude-opus-4-5": "claude-opus-4-5-20251101",
    "claude-opus-5-5": "claude-opus-5-5",
    "team-deployment": "claude-haiku-4-5-20251001",
  },
  unknownModel: () => ({
    status: 404,
    body: { error: { code: "DeploymentNotFound", message: "The API deployment for this resource does not exist." } },
  }),
};
