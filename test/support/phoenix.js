import { resolve } from 'node:path';
import { pythonPeer } from './peers.js';

// Phoenix does not start with a newer OpenTelemetry SDK.
export const phoenixPeer = () =>
  pythonPeer('phoenix', 'arize-phoenix==20.26.1', 'opentelemetry-sdk==1.45.0', 'opentelemetry-exporter-otlp==1.45.0');

/** Lets a script import `phoenix_server`. */
export const PYTHON_ENV = { PYTHONPATH: resolve('test/support'), PYTHONDONTWRITEBYTECODE: '1' };
