// Starts, restarts and stops the language server.

import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import * as vscode from "vscode";
import {
  DidChangeConfigurationNotification,
  ErrorAction,
  type ErrorHandler,
  LanguageClient,
  RevealOutputChannelOn,
  State,
} from "vscode-languageclient/node";
import { commandMiddleware } from "./commands";
import type { Discovery } from "./discovery";
import { showFailure } from "./messages";
import { pythonEnvironment } from "./programs";
import { serverSettings } from "./settings";

export type ServerState = "missing" | "starting" | "running" | "stopped";

// A program that never answers would hold up every later restart.
const START_TIMEOUT_MS = 120_000;

const STATES: Record<State, ServerState> = {
  [State.Starting]: "starting",
  [State.StartFailed]: "stopped",
  [State.Running]: "running",
  [State.Stopped]: "stopped",
};

/**
 * Treats a broken connection as a crash. By default, a write that fails before the server's exit
 * is seen stops the client for good.
 */
class RestartingClient extends LanguageClient {
  override createDefaultErrorHandler(maxRestartCount?: number): ErrorHandler {
    const standard = super.createDefaultErrorHandler(maxRestartCount);
    return {
      error: () => {
        this.serverProcess?.kill();
        return { action: ErrorAction.Continue, handled: true };
      },
      closed: () => standard.closed(),
    };
  }
}

export class Server {
  private readonly stateChanged = new vscode.EventEmitter<ServerState>();
  readonly onDidChangeState = this.stateChanged.event;
  private current: LanguageClient | undefined;
  private lastRestart = Promise.resolve();

  constructor(
    private readonly discovery: Discovery,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  /** The connection, while the server runs. */
  get client(): LanguageClient | undefined {
    return this.current?.isRunning() ? this.current : undefined;
  }

  /** Looks for the server afresh and starts it, after any restart that is under way. */
  restart(): Promise<void> {
    this.lastRestart = this.lastRestart.then(async () => {
      try {
        await this.stop();
        await this.start();
      } catch (error) {
        this.stateChanged.fire("stopped");
        showFailure("The stacklens server did not start", error, this.log);
      }
    });
    return this.lastRestart;
  }

  async stop(): Promise<void> {
    const client = this.current;
    this.current = undefined;
    const child = client?.serverProcess;
    // That fails if the server is still starting, or does not answer.
    await client?.dispose().catch(() => child?.kill());
  }

  async sendSettings(): Promise<void> {
    const settings = { stacklens: serverSettings() };
    await this.client?.sendNotification(DidChangeConfigurationNotification.type, { settings });
  }

  private async start(): Promise<void> {
    this.stateChanged.fire("starting");
    const command = await this.discovery.findServer();
    if (!command) {
      this.stateChanged.fire("missing");
      return;
    }
    const client = new RestartingClient(
      "stacklens",
      { command, args: ["serve"], options: { cwd: this.discovery.cwd, env: pythonEnvironment() } },
      {
        // Any file may matter: a port can sit in a script, and a Custom type names its own manifest.
        documentSelector: [{ scheme: "file" }],
        initializationOptions: serverSettings,
        middleware: { executeCommand: commandMiddleware(this, this.discovery) },
        outputChannel: this.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        stdioOptions: { stdout: copyToLog, stderr: copyToLog },
      },
    );
    client.onDidChangeState(({ newState }) => {
      if (client === this.current) {
        this.stateChanged.fire(STATES[newState]);
        // They may have changed while the server was starting.
        this.sendSettings().catch(() => undefined);
      }
    });
    this.current = client;
    const late = setTimeout(() => client.serverProcess?.kill(), START_TIMEOUT_MS);
    await client.start().finally(() => {
      clearTimeout(late);
    });
  }
}

/** Keeps each line's own level. By default, all of stderr would count as errors. */
function copyToLog(input: Readable, log: vscode.LogOutputChannel): void {
  createInterface({ input }).on("line", (line) => {
    const level = line.startsWith("INFO ")
      ? "info"
      : line.startsWith("WARNING ")
        ? "warn"
        : "error";
    log[level](line.replace(/^(INFO|WARNING|ERROR) /, ""));
  });
}
