import './ui/base.css';
import { render } from 'preact';
import { resumeSession } from './session/session.js';
import { App } from './shell/app.js';

resumeSession();
render(<App />, document.getElementById('app') ?? document.body);
