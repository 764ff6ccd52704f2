/** Our own templates, at the paths where systems expect Foundry's. */
export const CORE_TEMPLATES: Record<string, string | undefined> = {
  "templates/dice/roll.hbs": `<div class="dice-roll">
    {{#if flavor}}<div class="dice-flavor">{{flavor}}</div>{{/if}}
    <div class="dice-formula">{{formula}}</div>{{{tooltip}}}<div class="dice-total">{{total}}</div>
  </div>`,

  "templates/journal/page-header.hbs": `<div class="journal-header">
    <input type="text" name="name" value="{{document.name}}" aria-label="Page name">
  </div>`,

  "templates/journal/page-footer.hbs": `<div class="form-footer"><button type="submit">Save page</button></div>`,

  "templates/sidebar/tabs/combat/header.hbs": `<header class="combat-tracker-header">
    <div class="encounters" role="group" aria-label="Encounters">
      <h2>Encounter</h2>
      {{#each combats}}
        <button type="button" id="encounter-{{id}}" data-action="cycleCombat" data-combat-id="{{id}}"
          aria-label="Encounter {{label}}" aria-pressed="{{active}}">{{label}}</button>
      {{/each}}
      {{#if user.isGM}}
        <button type="button" id="encounter-new" data-action="createCombat" aria-label="Create encounter">+</button>
      {{/if}}
    </div>
    {{#if (and user.isGM combat)}}
      <div class="control-buttons">
        <button type="button" class="combat-control" data-action="rollAll">Roll All</button>
        <button type="button" class="combat-control" data-action="rollNPC">Roll NPCs</button>
      </div>
    {{/if}}
    <strong class="encounter-title">
      {{~#if combat.round}}Round {{combat.round}}{{else if combat}}Not started{{else}}No encounter{{/if~}}
    </strong>
  </header>`,

  "templates/sidebar/tabs/combat/tracker.hbs": `<ol class="combat-tracker plain">{{#each turns}}
    <li class="combatant {{css}}" data-combatant-id="{{id}}">{{name}} <b>{{initiative}}</b></li>
  {{/each}}</ol>`,

  "templates/sidebar/tabs/combat/footer.hbs": `<div class="combat-controls">{{#if (and combat control)}}
    {{#if combat.round}}<button type="button" class="combat-control" data-action="nextTurn">Next turn</button>
    {{else}}<button type="button" class="combat-control" data-action="startCombat">Begin</button>{{/if}}
  {{/if}}</div>`,
};
