// The market in the masthead: its code and currency, which open the list of all.

import { useAnswer } from "../answers.js";
import { capital, html } from "../html.js";
import { chooseMarket, countryOf, currentMarket, known, learnMarkets } from "../market.js";

export function MarketChooser() {
  useAnswer("markets", learnMarkets); // If it fails, the next question that needs them says what is wrong.
  const current = currentMarket();
  if (!current) return html`<span class="market" />`; // It holds the place, so that nothing moves.
  const byName = [...known.markets].sort((one, other) => countryOf(one).localeCompare(countryOf(other)));
  const option = (market) => html`<option value=${market.code}>${capital(countryOf(market))} (${market.currency})</option>`;
  return html`
    <label class="market">
      <span aria-hidden="true">${current.code} ${current.currency.length < 3 && current.currency}</span>
      <select aria-label="Where you buy" value=${current.code} onChange=${({ target }) => chooseMarket(target.value)}>
        ${byName.map(option)}
      </select>
    </label>`;
}
