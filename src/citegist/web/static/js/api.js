// Talking to the server.

const query = (parameters) =>
  new URLSearchParams(Object.entries(parameters).filter(([, value]) => value != null && value !== "")).toString();

export const address = (path, parameters = {}) => `/api/${path}?${query(parameters)}`;
export const route = (view, parameters = {}) => `#/${view}?${query(parameters)}`.replace(/\?$/, "");

export async function request(path, parameters, options) {
  const response = await fetch(address(path, parameters), options).catch(() => {
    throw new Error("citegist is not answering. Is “citegist serve” still running?");
  });
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({}));
  throw new Error(answer.error ?? "citegist failed. Its terminal says why.");
}

export const get = async (path, parameters) => (await request(path, parameters)).json();

export async function post(path, body, parameters) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  return (await request(path, parameters, options)).json();
}

const MAX_UPLOAD_MB = 200;

export async function upload(path, file, parameters) {
  // The server refuses it too, but a browser that is still sending may not hear why.
  if (file.size > MAX_UPLOAD_MB * 1e6) throw new Error(`${file.name} is larger than the limit of ${MAX_UPLOAD_MB} MB.`);
  return (await request(path, { name: file.name, ...parameters }, { method: "POST", body: file })).json();
}

/** Gives a function that asks again. One request is out at a time, and only the newest answer is shown. */
export function latest(ask, show, fail) {
  let timer,
    isRunning,
    wanted = 0;
  async function run() {
    if (isRunning) return;
    [isRunning, timer] = [true, null];
    const asked = wanted;
    const finish = await ask().then(
      (answer) => () => show(answer),
      (error) => () => fail(error),
    );
    isRunning = false;
    if (asked === wanted) finish();
    else if (!timer) run();
  }
  return (delay = 0) => {
    wanted += 1;
    clearTimeout(timer);
    timer = setTimeout(() => {
      timer = null;
      run();
    }, delay);
  };
}
