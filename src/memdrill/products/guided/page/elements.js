// Text only ever becomes a text node, so nothing that is pasted or in a driver can be markup.
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat().filter(Boolean));
  return element;
}

export const button = (text, onclick, className = "") =>
  make("button", { type: "button", onclick, className }, text);

// Resolves to the server's JSON, which has `error` if the request was refused.
export async function call(path, body) {
  const json = body !== undefined && !(body instanceof Blob);
  const options = body === undefined ? {} : { method: "POST", body: json ? JSON.stringify(body) : body };
  try {
    const response = await fetch(path, options);
    return { status: response.status, ...(await response.json()) };
  } catch {
    return { error: "memdrill does not answer. Is its terminal window still open?", offline: true };
  }
}
