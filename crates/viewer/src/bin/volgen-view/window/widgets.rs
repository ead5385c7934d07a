//! Small controls.

use clap::ValueEnum;
use eframe::egui::{self, Ui};

/// A choice as the command line spells it.
pub fn name(value: impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().into()).unwrap_or_default()
}

pub fn choose<T: PartialEq + Copy>(
    ui: &mut Ui,
    label: &str,
    current: &mut T,
    choices: impl IntoIterator<Item = (T, String)>,
) {
    let choices: Vec<(T, String)> = choices.into_iter().collect();
    let shown = choices.iter().find(|(value, _)| value == current).map_or("", |(_, name)| name);
    egui::ComboBox::from_label(label).selected_text(shown).truncate().height(400.0).show_ui(ui, |ui| {
        choices.iter().for_each(|(value, name)| _ = ui.selectable_value(current, *value, name));
    });
}

pub fn variants<T: ValueEnum + Copy + 'static>() -> impl Iterator<Item = (T, String)> {
    T::value_variants().iter().map(|&value| (value, name(value)))
}

pub fn section(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    egui::CollapsingHeader::new(title).default_open(true).show_unindented(ui, contents);
}
