// Keeps the mail draft in step with the note as it is edited.
{
  const note = document.getElementById("note");
  const draft = document.getElementById("draft");
  const start = draft.href.split("&body=")[0];
  const follow = () => (draft.href = `${start}&body=${encodeURIComponent(note.value.replaceAll("\n", "\r\n"))}`);
  note.addEventListener("input", follow);
  addEventListener("pageshow", follow); // the browser restores edits on the way back
}
