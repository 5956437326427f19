// How many updates a second the page asks for.

/** Enough for a smooth picture, since the stage interpolates, at a third of the bytes. */
const GUEST_RATE = 20;

/**
 * A designer gets every update, so that the inspector and the overlays are never behind.
 * @param {URLSearchParams} query That of the page's address, in which `rate` overrides.
 * @returns {{ rate?: number, problem?: string }}
 */
export function chooseRate(query) {
  const usual = query.get("token") ? undefined : GUEST_RATE;
  const asked = query.get("rate");
  if (asked === null) return { rate: usual };
  const rate = Number(asked);
  if (Number.isFinite(rate) && rate >= 1) return { rate };
  return {
    rate: usual,
    problem: `The address has rate=${asked}, which is passed over. Give 1 or more updates a second.`,
  };
}
