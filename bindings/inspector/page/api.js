// The requests. They are relative to this file, whose path holds the token.

export class Refusal extends Error {}

async function request(route, options) {
  const response = await fetch(new URL(route, import.meta.url), options);
  const reply = await response.json();
  if (!response.ok) throw new Refusal(reply.error);
  return reply;
}

export const get = (route, query = {}) => request(`${route}?${new URLSearchParams(query)}`);

export const post = (route, body) => request(route, { method: "POST", body: JSON.stringify(body) });
