// The closed lists of 1.3.5: labels that name one kind of personal data, and words that say that
// it is the user's own. Each matches a whole text, in lower case and without accents or punctuation.

import { phraseOf, wholly } from "./prose.js";

/** @param {string} token @param {string} accepts @param {string[]} labels @returns {Purpose} */
const purpose = (token, accepts, ...labels) => ({
  token,
  accepts: wholly(token, accepts),
  label: wholly(...labels),
});

const ANY_ADDRESS = "street-address|address-line\\d|address-level\\d";

const PURPOSES = [
  purpose(
    "username",
    "email|tel|nickname",
    "(e ?mail( address)? or )?user ?(name|id)( or e ?mail( address)?)?|login( name| id)?",
    "benutzername|nom d utilisateur|nombre de usuario|gebruikersnaam",
  ),
  purpose(
    "email",
    "username",
    "e ?mail( ?address| adresse|adres)?|adresse e ?mail|courriel|correo( electronico)?",
  ),
  purpose(
    "current-password",
    "new-password|one-time-code",
    "password|passwort|kennwort|mot de passe|contrasena|wachtwoord|senha",
  ),
  purpose("cc-name", "name|cc-\\w+-name", "name on( credit)? card|card ?holder( s)? name"),
  purpose("cc-number", "cc-number", "(credit|debit) card number"),
  purpose("given-name", "\\w+-given-name", "(first|given|fore) ?names?|vorname|prenom|voornaam"),
  purpose(
    "family-name",
    "\\w+-family-name",
    "(last|family|sur) ?name|nachname|nom de famille|apellidos?|achternaam|cognome",
  ),
  purpose(
    "tel",
    "tel-.*|username",
    "((mobile|cell) ?)?(tele)?phone( ?number)?|mobile number",
    "telefon(nummer|o)?|telefoon(nummer)?|numero de telephone",
  ),
  purpose(
    "bday",
    "bday-\\w+",
    "date of birth|birth ?(day|date)|geburtsdatum|date de naissance|fecha de nacimiento|geboortedatum",
  ),
  purpose(
    "postal-code",
    "postal-code",
    "(post(al)?|zip) ?code|plz|postleitzahl|code postal|codigo postal",
  ),
  purpose("street-address", ANY_ADDRESS, "street( address)?|(home|postal) address|stra(ss|ß)e"),
  purpose("address-level2", ANY_ADDRESS, "city|town|stadt|ville|ciudad"),
  purpose("country-name", "country|tel-country-code", "country|pays|pais"),
  purpose(
    "name",
    "(\\w+-)+name|nickname|username|organization",
    "(full )?name|nom( complet)?|nombre|naam",
  ),
];

const YOUR =
  /^((please )?enter |what is )?(your|ihre?|deine?|votre|tu|su|uw|je|jouw|(il|la) tu[oa]|seu|sua) /;

/** A legend or heading over the user's own data. */
export const OWN_SECTION = wholly(
  "about you|(your|my) (personal |contact )?(details|information|data)",
  "contact us|get in touch|kontaktformular|contactez nous|nous contacter|contactanos|contattaci",
  "ihre (daten|angaben|kontaktdaten)|vos (coordonnees|informations)|(tus|sus) datos|uw gegevens|i tuoi dati",
);

/** A button with which users give their own credentials or address. */
export const OWN_ACCOUNT = wholly(
  "(sign|log) ?(in|on)|sign up|create (my|your) account|subscribe|abonnieren|s abonner|suscribirse",
  "einloggen|se connecter|s inscrire|iniciar sesion|registrarse|inloggen|accedi|registrati",
);

/** What a label asks for, if it is in the list, and whether it calls that the user's. @param {string} label */
export function readLabel(label) {
  const phrase = phraseOf(label.replace(/\(.*?\)/g, ""));
  const asked = phrase.replace(YOUR, "");
  return { purpose: PURPOSES.find((p) => p.label.test(asked)), own: asked !== phrase };
}
