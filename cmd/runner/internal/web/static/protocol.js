// The server's messages, as docs/protocol.md defines them.

/** @typedef {{ x: number, y: number, z: number }} Vector */

/**
 * An entry of a widget, or what a pickup holds.
 * @typedef {object} Entry
 * @property {string} key
 * @property {string} [id]
 * @property {string} [name]
 * @property {unknown} [icon]
 * @property {number} [count]
 * @property {boolean} [equipped]
 * @property {string} [description]
 * @property {string} [rarity]
 * @property {string[]} [affixes]
 * @property {number} [ends_at]
 * @property {string} [color]
 * @property {Record<string, number>} [stats]
 * @property {boolean} [selected]
 * @property {boolean} [affordable]
 * @property {{ item: string, name: string, count: number }[]} [cost]
 */

/**
 * @typedef {object} Motion
 * @property {number} [spin]
 * @property {number} [spun_at]
 * @property {number} [amplitude]
 * @property {number} [rate]
 * @property {number} [bobbed_at]
 * @property {Vector} [from]
 * @property {number} [lands_at]
 */

/**
 * @typedef {object} Entity
 * @property {number} id
 * @property {string} name
 * @property {string} [definition]
 * @property {"game" | "player" | "pawn" | "projectile" | "pickup" | "structure"} kind
 * @property {Vector} [position]
 * @property {number} [yaw]
 * @property {number} [pitch]
 * @property {Vector} [size]
 * @property {unknown} [look] That of its definition, which the replica adds.
 * @property {boolean} [solid]
 * @property {number} [steps]
 * @property {number} [player]
 * @property {boolean} [away]
 * @property {number} [pawn]
 * @property {number} [owner]
 * @property {string[]} [tags]
 * @property {Record<string, number>} [attributes]
 * @property {{ attribute: string, max?: string, color?: string }[]} [bars]
 * @property {{ tag: string, look?: unknown }[]} [cues]
 * @property {{ item: string, slot?: string, look?: unknown, color?: string }[]} [equipped]
 * @property {Entry} [item]
 * @property {Motion} [motion]
 */

/** @typedef {{ position: Vector, yaw: number, pitch: number, roll: number, fov: number }} View */
/** @typedef {{ key: string, action: string, tag: string }} Binding */

/**
 * @typedef {object} Widget
 * @property {string} key
 * @property {string} type
 * @property {string} [label]
 * @property {string} [color]
 * @property {string} [slot]
 * @property {number} [value]
 * @property {number} [max]
 * @property {string} [ability]
 * @property {number} [entity]
 * @property {number} [ready_at]
 * @property {number} [charges]
 * @property {boolean} [active]
 * @property {string[]} [keys]
 * @property {Entry[]} [entries]
 * @property {boolean} [choosable]
 */

/**
 * @typedef {object} Preview
 * @property {string} structure
 * @property {string} name
 * @property {Vector} position
 * @property {number} yaw
 * @property {Vector} size
 * @property {number} [steps]
 * @property {unknown} [look]
 * @property {boolean} valid
 * @property {string} [reason]
 * @property {{ position: Vector, yaw: number }[]} [sockets]
 */

/** @typedef {{ view?: View, bindings?: Binding[], widgets?: Widget[], preview?: Preview }} You */

/**
 * The fields beyond these depend on the kind; docs/cli.md lists them.
 * @typedef {{ tick: number, kind: string, [field: string]: any }} GameEvent
 */

/** @typedef {{ position: Vector, size: Vector, yaw?: number, look?: unknown }} MapBox */
/** @typedef {{ ground?: number | null, look?: unknown, boxes?: MapBox[] }} GameMap */

/**
 * @typedef {object} Snapshot
 * @property {"snapshot"} type
 * @property {"hello" | "start" | "content"} reason
 * @property {number} game
 * @property {"live" | "recorded" | "changed"} showing
 * @property {number} tick
 * @property {number} time
 * @property {number} tick_rate
 * @property {string} experience
 * @property {string} title
 * @property {unknown} [loading_screen]
 * @property {number} [seed]
 * @property {Record<string, string>} [args]
 * @property {GameMap} map
 * @property {string[]} [camera_effects]
 * @property {Record<string, Record<string, unknown>>} looks By kind, and then by definition.
 * @property {Entity[]} [entities]
 */

/**
 * @typedef {object} Tick
 * @property {"tick"} type
 * @property {number} tick
 * @property {number} time
 * @property {(Partial<Entity> & { id: number })[]} [entities]
 * @property {number[]} [removed]
 * @property {GameEvent[]} [events]
 * @property {You} [you]
 */

/**
 * @typedef {object} Experience
 * @property {string} id
 * @property {string} title
 * @property {string} [subtitle]
 * @property {string} [description]
 * @property {unknown} [icon]
 * @property {boolean} [default]
 * @property {number} [max_players]
 * @property {Record<string, string>} [args]
 * @property {unknown} [loading_screen]
 */

/** @typedef {{ message: string, [field: string]: any }} Fault */

/** @typedef {{ type: "welcome", version: number, designer: boolean, dedicated: boolean }} Welcome */
/** @typedef {{ type: "lobby", experiences: Experience[] }} Lobby */
/** @typedef {{ type: "status", paused: boolean, speed: number, finished: boolean, replay: boolean }} Status */
/** @typedef {{ type: "joined", player: number, name: string, resume: string, resumed: boolean }} Joined */
/** @typedef {{ type: "left", reason: string }} Left */
/** @typedef {{ type: "reply", id: number | string, result?: any }} Reply */
/** @typedef {{ type: "error", code: string, message: string, id?: number | string }} Failure */
/** @typedef {{ type: "faults", faults: Fault[] }} Faults */
/** @typedef {{ type: "script_faults", faults: (Fault & { id: number })[] }} ScriptFaults */

/** @typedef {{ experience: string, time: number, waiting?: string[], notes?: string[] }} Loaded */

/**
 * @typedef {object} History
 * @property {"history"} type
 * @property {"live" | "recorded" | "changed"} showing
 * @property {number} first
 * @property {number | null} last Null while the recording grows with the game.
 * @property {boolean} full
 * @property {{ tick: number, reached: number } | null} seeking
 * @property {number} revision
 * @property {{ experience: string, time: number } | null} quick_save
 */

/**
 * @typedef {Welcome | Lobby | Snapshot | Tick | Status | Joined | Left | Reply | Failure | Faults | ScriptFaults
 *   | History} Message
 */

export {};
