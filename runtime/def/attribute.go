package def

// AttributeSet is a group of attributes that an entity gains together.
type AttributeSet struct {
	ID         string
	Attributes []Attribute
}

// Attribute is a number with a base value, and a current value that lasting effects modify.
type Attribute struct {
	Name string
	Base float64
	// Min and Max clamp both values. Nil is no bound.
	Min, Max *Bound
	// Meta marks scratch space, which returns to zero after each execution.
	Meta bool
	// OnExecute runs after an execution that touched the attribute. The amount is a meta attribute's
	// value, and otherwise the change of the base.
	OnExecute func(e Entity, amount float64, x *Execution) error
	// OnEmpty runs when the current value has fallen to Min, or to zero without one, by whatever cause, and when an
	// entity is spawned so. If an effect is executing on the entity, it runs after that.
	OnEmpty func(e Entity) error
	// Overdraw lets the base go below Min while lasting modifiers hold the current value above it.
	Overdraw bool
}

// Bound is the current value of an attribute of the same entity, if one is named, or else a number.
type Bound struct {
	Attribute string
	Number    float64
}

// Explanation tells how an attribute came by its current value.
type Explanation struct {
	Base, Current float64
	// Min and Max are infinite where there is no bound.
	Min, Max  float64
	Modifiers []Contribution
}

// Contribution is one modifier of an [Explanation].
type Contribution struct {
	Effect    string
	Source    Entity
	Operation Operation
	// Value is the magnitude of one stack.
	Value           float64
	Stacks, Channel int
	// Ignored is "inhibited", "weaker", "overridden" or, if its When fails, "unmet" when the modifier does not count.
	Ignored string
	// At is where the modifier is defined, and AppliedAt where its effect was applied.
	At, AppliedAt Origin
	// Handle is that of its effect.
	Handle EffectHandle
}
